import type { Rolling } from './logic';
import type { Hit } from './state';

/** What a window looks at: a hit, or an occurrence of an inner stage. */
export type Point = Pick<Hit, 'time' | 'count' | 'steps' | 'values'>;

/** Ties are settled by what the hits are, so that the order of arrival can change nothing. */
export const byTime = (a: Point, b: Point): number =>
  a.time - b.time || a.steps - b.steps || a.count - b.count;

/** Takes a hit into a running total, or with -1 out of it, and gives the total. */
type Tally = (hit: Point, sign: 1 | -1) => number;

function tallyOf({ kind, slot = 0 }: Rolling): Tally {
  let total = 0;
  if (kind === 'count') return ({ count }, sign) => (total += sign * count);
  if (kind === 'sum')
    return ({ count, values }, sign) =>
      (total += sign * count * Math.max(0, Number(values?.[slot])));
  const seen = new Map<unknown, number>();
  return ({ values }, sign) => {
    const value = values?.[slot];
    const times = (seen.get(value) ?? 0) + sign;
    if (times === 0) seen.delete(value);
    else seen.set(value, times);
    return seen.size;
  };
}

function totalCompletions(hits: Point[], logic: Rolling): number[] {
  const tally = tallyOf(logic);
  let end = 0;
  let total = 0;
  return hits.map((hit, start) => {
    for (let next; (total < logic.threshold || end <= start) && (next = hits[end]); end++)
      total = tally(next, 1);
    const completion = total < logic.threshold ? undefined : hits[end - 1]?.time;
    total = tally(hit, -1);
    return completion ?? Infinity;
  });
}

function allCompletions(hits: Point[], { steps, needed = steps }: Rolling): number[] {
  const nextSeen = new Array<number>(steps).fill(Infinity);
  return hits
    .toReversed()
    .map((hit) => {
      for (let step = 0; step < steps; step++)
        if (hit.steps & (1 << step)) nextSeen[step] = hit.time;
      if (needed === steps) return Math.max(...nextSeen);
      return nextSeen.toSorted((a, b) => a - b)[needed - 1] ?? Infinity;
    })
    .reverse();
}

/**
 * Walks backwards, keeping for each step the earliest time at which it and all that follow it can
 * be done. A step needs a strictly later hit than the step before, unless it is one of the
 * `sameTimeSteps`. A repeated line stands for several events, and can fill several steps.
 */
function sequenceCompletions(hits: Point[], { steps, sameTimeSteps }: Rolling): number[] {
  const fromNow = new Array<number>(steps).fill(Infinity);
  let fromLater = [...fromNow];
  let now = Infinity;
  return hits
    .toReversed()
    .map((hit) => {
      if (hit.time < now) [now, fromLater] = [hit.time, [...fromNow]];
      let completion = Infinity;
      for (let step = 0; step < steps; step++) {
        let next = step;
        while (next - step < hit.count && hit.steps & (1 << next)) next++;
        if (next === step) continue;
        // Steps are visited upwards, so `fromNow[next]` does not count this hit yet.
        const from = sameTimeSteps & (1 << next) ? fromNow : fromLater;
        const done = next === steps ? hit.time : (from[next] ?? Infinity);
        fromNow[step] = Math.min(fromNow[step] ?? Infinity, done);
        if (step === 0) completion = done;
      }
      return completion;
    })
    .reverse();
}

/**
 * For each time at which a window opens that satisfies the rule: when it does so.
 * `hits` are in time order. The cost is linear in their number.
 */
export function findWindows(hits: Point[], logic: Rolling): Map<number, number> {
  const completions =
    logic.kind === 'sequence'
      ? sequenceCompletions(hits, logic)
      : logic.kind === 'all'
        ? allCompletions(hits, logic)
        : totalCompletions(hits, logic);

  const windows = new Map<number, number>();
  hits.forEach(({ time }, index) => {
    const completion = Math.min(completions[index] ?? Infinity, windows.get(time) ?? Infinity);
    if (completion - time <= logic.windowMs) windows.set(time, completion);
  });
  return windows;
}
