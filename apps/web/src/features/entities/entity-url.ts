import type { EntityKind } from '@guardianx/contracts';

/** The value is in the query string, where a slash or a pair of dots is only text. */
export const entityUrl = (kind: EntityKind, value: string, at?: string): string =>
  `/entities/${kind}?${new URLSearchParams({ value, ...(at && { at }) }).toString()}`;
