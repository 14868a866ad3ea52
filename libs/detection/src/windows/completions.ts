import type { Hit, WindowLogic } from './state';

function countCompletions(hits: Hit[], threshold: number): number[] {
  let end = 0;
  let sum = 0;
  return hits.map((hit) => {
    while (sum < threshold && end < hits.length) sum += hits[end++]?.count ?? 0;
    const completion = sum < threshold ? undefined : hits[end - 1]?.time;
    sum -= hit.count;
    return completion ?? Infinity;
  });
}

function allCompletions(hits: Hit[], steps: number): number[] {
  const nextSeen = new Array<number>(steps).fill(Infinity);
  return hits
    .toReversed()
    .map((hit) => {
      for (let step = 0; step < steps; step++)
        if (hit.steps & (1 << step)) nextSeen[step] = hit.time;
      return Math.max(...nextSeen);
    })
    .reverse();
}

/**
 * Walks backwards, keeping for each step the earliest time at which it and all that follow it can
 * be done. A step needs a strictly later hit than the step before, unless it is one of the
 * `sameTimeSteps`. A repeated line stands for several events, and can fill several steps.
 */
function sequenceCompletions(hits: Hit[], { steps, sameTimeSteps }: WindowLogic): number[] {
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
export function findWindows(hits: Hit[], logic: WindowLogic): Map<number, number> {
  const completions =
    logic.kind === 'count'
      ? countCompletions(hits, logic.threshold)
      : logic.kind === 'all'
        ? allCompletions(hits, logic.steps)
        : sequenceCompletions(hits, logic);

  const windows = new Map<number, number>();
  hits.forEach(({ time }, index) => {
    const completion = Math.min(completions[index] ?? Infinity, windows.get(time) ?? Infinity);
    if (completion - time <= logic.windowMs) windows.set(time, completion);
  });
  return windows;
}
