import {
  limits,
  routes,
  type EventFilterQuery,
  type SearchOrder,
  type SecurityEvent,
} from '@guardianx/contracts';
import type { Api } from './api';
import { PartialAnswer } from './errors';

/** What is left until `deadline`, as a search's `timeout`. */
export const secondsUntil = (deadline: number): number =>
  Math.min(Math.max(deadline - Date.now(), 1) / 1000, limits.searchSeconds);

export const outOfTime = 'The search ran out of time, so this answer is partial.';

/** The matches, a page at a time. It returns whether `limit` may have left some out. */
export async function* pagesOf(
  api: Api,
  query: EventFilterQuery & { order: SearchOrder },
  { limit = Infinity, deadline = Infinity } = {},
): AsyncGenerator<SecurityEvent[], boolean> {
  let cursor: string | undefined;
  for (let left = limit; left > 0;) {
    const page = { cursor, limit: Math.min(left, limits.pageSize) };
    const timeout = secondsUntil(deadline);
    const reply = await api.search(routes.searchEvents, { ...query, ...page, timeout });
    yield reply.logs;
    if (reply.nextCursor === null) return false;
    cursor = reply.nextCursor;
    left -= reply.logs.length;
    const isLastTry = reply.progress.state === 'timed-out' && timeout < limits.searchSeconds;
    if (left > 0 && (isLastTry || Date.now() >= deadline)) throw new PartialAnswer(outOfTime);
  }
  return true;
}
