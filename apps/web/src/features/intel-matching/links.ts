import type { Sighting } from '@guardianx/contracts';
import { searchUrl } from '../search/search-state';

export const lookUpUrl = (value: string): string =>
  `/threat-intelligence?${new URLSearchParams({ tab: 'look-up', value }).toString()}`;

const second = 1000;

/** A second wider at each end, since the search page shows whole seconds. */
export function eventsUrl({ q, firstSeen, lastSeen }: Sighting): string {
  const from = new Date(Date.parse(firstSeen) - second).toISOString();
  const to = new Date(Date.parse(lastSeen) + second).toISOString();
  return searchUrl({ q, range: { from, to } });
}
