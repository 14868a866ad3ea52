import type { CollectorSettings } from '@guardianx/contracts';
import {
  digestOf,
  forgottenUpTo,
  newPass,
  seenLimit,
  startOver,
  type Cursor,
  type Position,
  type Seen,
} from './cursor';

export interface PolledLog {
  /** The same for logs that cannot be told apart. */
  key: string;
  time: number | undefined;
  /** With an id, a log that comes on two pages is one log. Without, it is two. */
  hasId: boolean;
}

export interface Page<Log extends PolledLog = PolledLog> {
  logs: Log[];
  next: Position | undefined;
  /** False where the server says that there is nothing at `next` yet. */
  hasMore: boolean;
}

export interface Step<Log> {
  /** `identity` is the same whenever this step is taken from the same cursor. */
  fresh: { log: Log; identity: string }[];
  /** To be saved once they are stored. */
  cursor: Cursor;
  goesOn: boolean;
  /** The server gave the page before again, so it has not understood the position. */
  isIgnored?: boolean;
}

type Settings = Pick<CollectorSettings, 'drains' | 'order' | 'sinceParameter' | 'lookBackSeconds'>;

const defaultLookBackSeconds = 300;
/** A list of up to this many logs is simply read again at each poll. */
const shortList = 2000;
/** A last page may belong to a finished query, and so never grow. */
const parkedMs = 15 * 60_000;

/** Every two neighbours vote, so that one late log does not turn the list round. */
function trendOf({ trend, position, newest }: Cursor, logs: PolledLog[]): number {
  const times = [position && newest, ...logs.map(({ time }) => time)].filter(
    (time) => time !== undefined,
  );
  return times.reduce(
    (sum, time, index) => sum + Math.sign(time - (times[index - 1] ?? time)),
    trend,
  );
}

/** Forgets the oldest first, and never what the server has just shown. */
function remember(seen: Seen[], shown: Map<string, Seen>): Seen[] {
  const earlier = seen.filter(([key]) => !shown.has(key));
  const excess = earlier.length + shown.size - seenLimit;
  if (excess > 0) earlier.sort(([, a], [, b]) => (a ?? 0) - (b ?? 0)).splice(0, excess);
  return [...earlier, ...shown.values()];
}

/** A log is new if the pass has now shown more of its kind than are stored. */
function sift<Log extends PolledLog>(before: Cursor, logs: Log[], slides: boolean, moves: boolean) {
  const known = new Map(before.seen.map((entry) => [entry[0], entry]));
  const shown = new Map<string, Seen>();
  const inPage = new Map<string, number>();
  const fresh: Step<Log>['fresh'] = [];
  let hasSlid = false;
  for (const log of logs) {
    const { key, time } = log;
    if (time !== undefined && time <= (before.storedUpTo ?? -1)) continue;
    const [, , stored = 0, passed = 0] = known.get(key) ?? [];
    hasSlid ||= passed > 0;
    inPage.set(key, (inPage.get(key) ?? 0) + 1);
    // As new logs push a newest-first list along, one log may show on two of its pages.
    const count = (log.hasId || slides ? 0 : passed) + (inPage.get(key) ?? 0);
    if (count > stored) fresh.push({ log, identity: `${before.round}/${key}/${count}` });
    shown.set(key, [key, time ?? null, Math.max(stored, count), moves ? count : passed]);
  }
  return { fresh, hasSlid, seen: remember(before.seen, shown) };
}

/** Servers publish some logs late, so a pass reaches back, as far as repeats can be recognised. */
function sinceOf(
  cursor: Cursor,
  { drains, lookBackSeconds = defaultLookBackSeconds }: Settings,
): number | undefined {
  if (cursor.newest === undefined || drains) return cursor.newest;
  const remembered = (forgottenUpTo(cursor) ?? -1) + 1;
  return Math.min(cursor.newest, Math.max(cursor.newest - lookBackSeconds * 1000, remembered));
}

/** Where the pages end. Reading them all again misses nothing, so that is done unless it is costly. */
function atTheEnd(cursor: Cursor, trend: number, settings: Settings, now: number): Cursor {
  const { position, seen, activeAt = now } = cursor;
  const isCheap = seen.length < (trend > 0 ? shortList : seenLimit);
  if (settings.sinceParameter) return { ...newPass(cursor), since: sinceOf(cursor, settings) };
  if (!position || trend < 0 || isCheap) return newPass(cursor);
  return now - activeAt > parkedMs && cursor.trend > 0 ? startOver(cursor) : cursor;
}

/** Which logs of a page are new, and where to go next. */
export function advance<Log extends PolledLog>(
  before: Cursor,
  { logs, next, hasMore }: Page<Log>,
  settings: Settings,
  now: number,
): Step<Log> {
  const moves = next !== undefined && digestOf(next) !== digestOf(before.position);
  const thisPage = digestOf(logs.map(({ key }) => key));
  if (next && !moves && logs.length > 1 && thisPage === before.lastPage && !settings.drains) {
    return { fresh: [], cursor: newPass(before), goesOn: false, isIgnored: true };
  }

  const votes = trendOf(before, logs);
  const trend = settings.order ? { 'oldest-first': 1, 'newest-first': -1 }[settings.order] : votes;
  const { fresh, hasSlid, seen } = sift(
    settings.drains ? { ...before, seen: [] } : before,
    logs,
    trend < 0,
    moves,
  );
  const latest = logs.reduce((latest, { time = 0 }) => Math.max(latest, time), 0);
  const cursor: Cursor = {
    ...before,
    trend: votes,
    newest: Math.max(latest, before.newest ?? 0) || undefined,
    seen: settings.drains ? [] : seen,
    round: fresh.length > 0 ? digestOf(before.round) : before.round,
    activeAt: fresh.length > 0 ? now : (before.activeAt ?? now),
  };

  // Logs that are known from this very pass have only slid here, and say nothing of those behind.
  const isOld = logs.length > 0 && fresh.length === 0 && !hasSlid;
  const hasCaughtUp = trend < 0 && before.isComplete && isOld;
  if (next && !hasCaughtUp) {
    const lastPage = moves ? thisPage : before.lastPage;
    return {
      fresh,
      cursor: { ...cursor, position: next, lastPage },
      goesOn: hasMore && moves && logs.length > 0,
    };
  }
  // A server with no pages may still cap its answers, and have more after this one's last log.
  if (settings.sinceParameter && !before.position && trend >= 0 && latest > (before.since ?? 0)) {
    return { fresh, cursor: { ...cursor, since: latest }, goesOn: true };
  }
  return {
    fresh,
    cursor: atTheEnd({ ...cursor, isComplete: true }, trend, settings, now),
    goesOn: false,
  };
}
