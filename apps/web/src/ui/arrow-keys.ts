import type { KeyboardEvent } from 'react';

/** A key handler with which the up and down arrows move the focus among some elements. */
export const arrowKeysAmong = (selector: string) => (event: KeyboardEvent) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const elements = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)];
  const index = elements.indexOf(event.target as HTMLElement);
  if (index < 0) return;
  event.preventDefault();
  elements[index + step]?.focus();
};
