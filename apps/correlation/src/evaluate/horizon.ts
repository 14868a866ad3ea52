import type { MatchBatch } from '@guardianx/contracts';
import { clockKey, type Moment } from '@guardianx/detection';

type Reading = [eventTime: number, receivedAt: number];

/**
 * A source's clock counts only once what was received with it has settled, since a source that
 * comes back sends its backlog in any order. `next` is the reading that will count next.
 */
export interface Clock {
  settled: number | null;
  next: Reading | null;
  latest: Reading;
}

/** Senders choose their sources' names. Those that have been quiet longest go first. */
const clockLimit = 10_000;

function heard(clock: Clock | undefined, [time, receivedAt]: Reading): Clock {
  if (clock && time <= clock.latest[0]) return clock;
  const latest: Reading = [time, receivedAt];
  return { settled: clock?.settled ?? null, next: clock?.next ?? latest, latest };
}

function settled(clock: Clock, receivedUpTo: number): Clock {
  const { next, latest } = clock;
  if (!next || next[1] > receivedUpTo) return clock;
  return latest[1] <= receivedUpTo
    ? { settled: latest[0], next: null, latest }
    : { settled: next[0], next: latest, latest };
}

/** How far one partition knows the events to be complete. It never changes; it has successors. */
export class Horizon implements Moment {
  constructor(
    readonly receivedUpTo = 0,
    readonly clocks: ReadonlyMap<string, Clock> = new Map(),
  ) {}

  clockOf(source: string): number {
    return this.clocks.get(clockKey(source))?.settled ?? -Infinity;
  }

  after(batches: MatchBatch[]): Horizon {
    if (!batches.some(({ clocks, matchedUpTo }) => clocks ?? matchedUpTo)) return this;
    const clocks = new Map(this.clocks);
    let { receivedUpTo } = this;
    for (const { origin, matchedUpTo = 0, clocks: readings = [] } of batches) {
      receivedUpTo = Math.max(receivedUpTo, matchedUpTo);
      for (const [source, time] of readings) {
        const clock = heard(clocks.get(source), [time, origin.receivedAt]);
        clocks.delete(source);
        clocks.set(source, clock);
      }
    }
    const kept = [...clocks].slice(-clockLimit);
    return new Horizon(
      receivedUpTo,
      new Map(kept.map(([source, clock]) => [source, settled(clock, receivedUpTo)])),
    );
  }
}
