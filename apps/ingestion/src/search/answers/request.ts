import type { EventFilterQuery, Reply, RouteSpec } from '@guardianx/contracts';
import type { EventFilter } from '../engine/sieve';

/** A route's reply, before the progress of its search is added. */
export type Answer<R extends RouteSpec> = Omit<Reply<R>, 'progress'>;

/** A search that cannot be answered as it was asked. */
export class SearchRefusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export const dayMs = 24 * 3600 * 1000;
const fastClockMs = 5 * 60_000;

export function filterOf(query: EventFilterQuery, now = Date.now()): EventFilter {
  const end = query.to === undefined ? now : Date.parse(query.to);
  const from = query.from === undefined ? end - dayMs : Date.parse(query.from);
  if (query.to === undefined) return { ...query, from, to: Math.max(from, now + fastClockMs) };
  if (from > end) throw new SearchRefusal(400, '`from` is later than `to`');
  return { ...query, from, to: end };
}
