import type { EntityKind } from '@guardianx/contracts';
import type { TimeRange } from '../events/time-range';

/** Which time an entity's page opens at. */
export interface EntityTime {
  /** The time of the event or alert that names it, which the page's range will hold. */
  at?: string | undefined;
  range?: TimeRange | undefined;
}

/** The value is in the query string, where a slash or a pair of dots is only text. */
export function entityUrl(kind: EntityKind, value: string, { at, range }: EntityTime = {}): string {
  const given = { value, at, ...(typeof range === 'string' ? { range } : range) };
  const params = new URLSearchParams();
  for (const [name, text] of Object.entries(given)) if (text) params.set(name, text);
  return `/entities/${kind}?${params.toString()}`;
}
