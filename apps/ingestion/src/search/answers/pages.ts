import {
  limits,
  pageOf,
  type EventFilterQuery,
  type Query,
  type routes,
} from '@guardianx/contracts';
import type { EventStore } from '../engine/scan';
import type { SearchRun } from '../engine/search-run';
import { decodeCursor, encodeCursor, type Cursor } from './cursor';
import { PlaceFinder } from './find-places';
import { asEvents, readMatches, type Rendering } from './read-matches';
import { filterOf, SearchRefusal, type Answer } from './request';

/** A page of very long logs ends early, at about this many characters. */
const pageLength = 16 * 1024 * 1024;

/** A numbered page cannot end early, and V8 has no string that is much longer than this. */
const numberedPageLength = 400 * 1024 * 1024;

export function cursorOf(
  query: EventFilterQuery & Pick<Query<typeof routes.searchEvents>, 'order' | 'cursor'>,
): Cursor {
  if (query.cursor !== undefined) return decodeCursor(query.cursor);
  const { from, to } = filterOf(query);
  return { order: query.order, from, to };
}

/** One page of matches. `read` gives as much of it as is certain, also while `find` is under way. */
export function pageAfter<T>(
  store: EventStore,
  filter: Omit<EventFilterQuery, 'from' | 'to'>,
  cursor: Cursor,
  run: SearchRun,
  { limit, rendering }: { limit: number; rendering: Rendering<T> },
) {
  // One more, to know whether there is another page.
  const finder = new PlaceFinder(store, filter, cursor, run, limit + 1);
  const read = async () => {
    const { total, frontier } = finder;
    const matches = finder.matches();
    const page = matches.slice(0, limit);
    const { items, taken } = await readMatches(finder.scan, page, rendering, pageLength);
    const after = taken < matches.length ? matches[taken - 1] : frontier;
    const nextCursor = after ? encodeCursor({ ...cursor, after }) : null;
    const blocks = new Set(page.slice(0, taken).map(({ id }) => id)).size;
    return { items, blocks, nextCursor, total, isTotalExact: !frontier };
  };
  return { find: () => finder.find(), read };
}

export async function searchEvents(
  store: EventStore,
  query: Query<typeof routes.searchEvents>,
  run: SearchRun,
): Promise<Answer<typeof routes.searchEvents>> {
  const page = pageAfter(store, query, cursorOf(query), run, { ...query, rendering: asEvents });
  const answer = async () => {
    const { items, blocks, ...rest } = await page.read();
    return { logs: items, ...rest };
  };
  run.soFar = answer;
  await page.find();
  run.soFar = undefined;
  return answer();
}

export async function listEvents(
  store: EventStore,
  query: Query<typeof routes.listEvents>,
  run: SearchRun,
): Promise<Answer<typeof routes.listEvents>> {
  const { page, pageSize } = query;
  if (page * pageSize > limits.eventPageDepth) {
    throw new SearchRefusal(
      400,
      `Paging reaches the newest ${limits.eventPageDepth} events. Use \`to\`, or the cursor of /api/search/events, to go further back.`,
    );
  }
  const finder = new PlaceFinder(
    store,
    query,
    cursorOf({ ...query, order: 'newest' }),
    run,
    page * pageSize,
  );
  await finder.find({ countAll: true });
  const matches = finder.matches().slice((page - 1) * pageSize);
  const { items, taken } = await readMatches(finder.scan, matches, asEvents, numberedPageLength);
  if (taken < matches.length)
    throw new SearchRefusal(
      400,
      `These logs are too long for one answer. Use a \`pageSize\` of ${taken} or less.`,
    );
  return { logs: items, ...pageOf(query, finder.total) };
}
