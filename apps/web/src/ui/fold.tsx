import { ChevronRightIcon } from '@blueprintjs/icons';
import type { ReactNode } from 'react';

/** Keeps what is seldom needed out of the way. */
export function Fold({ title, children }: { title: string; children: ReactNode }) {
  return (
    <details className="fold">
      <summary>
        <ChevronRightIcon />
        {title}
      </summary>
      {children}
    </details>
  );
}
