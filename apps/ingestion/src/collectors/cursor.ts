import { hash } from 'node:crypto';
import { z } from 'zod';

const positionSchema = z.union([
  z.object({ link: z.string() }),
  z.object({ token: z.string(), parameter: z.string() }),
]);
/** Where a server has said that its next page is. */
export type Position = z.infer<typeof positionSchema>;

export const cursorSchema = z.object({
  /** Stays the same until a page is saved, so that one fetched again after a crash is recognised. */
  round: z.string(),
  /** With none, the next poll starts from the source's own URL. */
  position: positionSchema.optional(),
  order: z.enum(['oldest-first', 'newest-first']).optional(),
  /** The time of the newest log so far, and what it was when the present pass began. */
  newest: z.number().optional(),
  since: z.number().optional(),
  /** After `startOver`: logs up to this time were stored, though they are no longer in `seen`. */
  storedUpTo: z.number().optional(),
  /** The keys of the latest logs, each with its time if it has one. */
  seen: z.array(z.tuple([z.string(), z.number().nullable()])).default([]),
  /** For server-sent events. */
  lastEventId: z.string().optional(),
});
export type Cursor = z.infer<typeof cursorSchema>;

export interface PolledLog {
  text: string;
  time: number | undefined;
  hasId: boolean;
}

export interface Page<Log extends PolledLog = PolledLog> {
  logs: Log[];
  next: Position | undefined;
  /** False where the server says that there is nothing at `next` yet. */
  hasMore: boolean;
}

export const seenLimit = 20_000;

export const digestOf = (...parts: unknown[]): string =>
  hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 16);

function orderOf({ order, position, newest }: Cursor, logs: PolledLog[]): Cursor['order'] {
  const times = logs.flatMap(({ time }) => time ?? []);
  const [first, last] = [times[0], times.at(-1)];
  if (order || first === undefined || last === undefined) return order;
  // A page whose logs have one time says nothing by itself, but may lie beyond the page before.
  const step = last - first || (position ? first - (newest ?? first) : 0);
  return step === 0 ? undefined : step > 0 ? 'oldest-first' : 'newest-first';
}

/**
 * Equal logs in one page are different logs, and so are equal ones at two positions, unless they
 * have an id or the pages slide, as those of a newest-first list do.
 */
function keysOf(logs: PolledLog[], position: Position | undefined): string[] {
  const place = position && digestOf(position);
  const counts = new Map<string, number>();
  return logs.map(({ text, hasId }) => {
    const key = digestOf(text, hasId ? undefined : place);
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    return count === 0 ? key : `${key}${count}`;
  });
}

/** Forgets the oldest first, and never what the server has just shown. */
function remember(seen: Cursor['seen'], shown: Cursor['seen']): Cursor['seen'] {
  const keys = new Set(shown.map(([key]) => key));
  const earlier = seen.filter(([key]) => !keys.has(key));
  const excess = earlier.length + shown.length - seenLimit;
  if (excess > 0) earlier.sort(([, a], [, b]) => (a ?? 0) - (b ?? 0)).splice(0, excess);
  return [...earlier, ...shown];
}

/** Begins a new pass from the source's own URL. */
const newPass = (cursor: Cursor): Cursor => ({
  ...cursor,
  position: undefined,
  since: cursor.newest,
});

/** For a position that the server no longer knows. It may now send more than `seen` remembers. */
export function startOver(cursor: Cursor): Cursor {
  const times = cursor.seen.length < seenLimit ? [] : cursor.seen.flatMap(([, time]) => time ?? []);
  const oldest = times.length > 0 ? times.reduce((a, b) => Math.min(a, b)) : undefined;
  return { ...newPass(cursor), storedUpTo: oldest };
}

/** Which logs of a page are new, the cursor to save once they are stored, and whether to go on. */
export function advance<Log extends PolledLog>(
  before: Cursor,
  { logs, next, hasMore }: Page<Log>,
  drains: boolean,
): { fresh: { log: Log; key: string }[]; cursor: Cursor; goesOn: boolean } {
  const order = orderOf(before, logs);
  const keys = keysOf(logs, order === 'newest-first' ? undefined : before.position);
  const { storedUpTo = -Infinity } = before;
  const keyed = logs
    .map((log, index) => ({ log, key: keys[index] ?? '' }))
    .filter(({ log: { time = Infinity } }) => time > storedUpTo);
  const known = new Set(before.seen.map(([key]) => key));

  const fresh = drains ? keyed : keyed.filter(({ key }) => !known.has(key));

  const newest = logs.reduce(
    (latest, { time = latest }) => Math.max(latest, time),
    before.newest ?? -Infinity,
  );
  const shown = keyed.map(({ key, log }): [string, number | null] => [key, log.time ?? null]);
  const cursor: Cursor = {
    ...before,
    order,
    storedUpTo: next && logs.length > 0 ? before.storedUpTo : undefined,
    newest: Number.isFinite(newest) ? newest : undefined,
    seen: drains ? [] : remember(before.seen, shown),
    round: fresh.length > 0 ? digestOf(before.round) : before.round,
  };

  const hasCaughtUp = order === 'newest-first' && logs.length > 0 && fresh.length === 0;
  if (next && !hasCaughtUp) {
    const hasMoved = digestOf(next) !== digestOf(before.position);
    return {
      fresh,
      cursor: { ...cursor, position: next },
      goesOn: hasMore && hasMoved && logs.length > 0,
    };
  }
  // At the end of the pages. New logs will come after the last, or else before the first. Where
  // nothing tells which, ids make it safe to read them all again.
  const mayReadAgain =
    logs.length > 0 && logs.every(({ hasId }) => hasId) && cursor.seen.length < seenLimit;
  const staysHere = before.position && (order ? order === 'oldest-first' : !mayReadAgain);
  return { fresh, cursor: staysHere ? cursor : newPass(cursor), goesOn: false };
}
