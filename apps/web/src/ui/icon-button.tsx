import { Button, type ButtonProps } from '@blueprintjs/core';
import type { SVGIconProps } from '@blueprintjs/icons';
import type { ComponentType } from 'react';

interface IconButtonProps extends ButtonProps {
  Icon: ComponentType<SVGIconProps>;
  label: string;
}

export function IconButton({ Icon, label, ...button }: IconButtonProps) {
  return (
    <Button
      variant="minimal"
      size="small"
      icon={<Icon size={12} />}
      aria-label={label}
      title={label}
      {...button}
    />
  );
}
