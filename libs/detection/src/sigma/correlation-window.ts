import type { Fixed, Rolling } from '../windows/logic';
import { toleranceAt } from '../windows/measures';
import { leastCount, type Correlation } from './correlation';

const measures = {
  event_count: 'count',
  value_count: 'distinct',
  value_sum: 'sum',
  value_avg: 'average',
  value_percentile: 'percentile',
  temporal: 'steps',
} as const;

/** A rolling window where more events can only help, and a fixed one otherwise. */
export function windowOf(correlation: Correlation, slot?: number): Rolling | Fixed {
  const { type, rules, timespan, condition = {} } = correlation;
  const { field, percentile, ...bounds } = condition;
  const { gt, gte, ...upperBounds } = bounds;
  const windowMs = timespan * 1000;
  // Many logs have whole seconds, so events of one instant may come in either order.
  const rolling = { windowMs, slot, steps: rules.length, sameTimeSteps: -1, threshold: 1 };
  if (type === 'temporal_ordered') return { ...rolling, kind: 'sequence' };

  const measure = measures[type];
  if (measure === 'percentile' && percentile === undefined)
    return { kind: 'fixed', measure: 'share', bounds, windowMs, slot };
  const needsAll = measure === 'steps' && condition.eq === rules.length;
  const isBounded = Object.keys(upperBounds).length > 0 && !needsAll;
  if (isBounded || measure === 'average' || measure === 'percentile')
    return { kind: 'fixed', measure, bounds, windowMs, slot, percentile };

  if (measure === 'steps') {
    const needed = Object.keys(bounds).length > 0 ? leastCount(bounds) : rules.length;
    return { ...rolling, kind: 'all', needed };
  }
  if (measure !== 'sum') return { ...rolling, kind: measure, threshold: leastCount(bounds) };
  const threshold = Math.max(
    gt === undefined ? -Infinity : gt + toleranceAt(gt),
    gte === undefined ? -Infinity : gte - toleranceAt(gte),
  );
  return { ...rolling, kind: 'sum', threshold };
}
