import { AnchorButton, type AnchorButtonProps } from '@blueprintjs/core';
import { useLinkClickHandler } from 'react-router-dom';

/** A link within the app that looks like a button. */
export function LinkButton({ to, ...button }: { to: string } & AnchorButtonProps) {
  const onClick = useLinkClickHandler<HTMLElement>(to);
  return <AnchorButton intent="primary" role="link" {...button} href={to} onClick={onClick} />;
}
