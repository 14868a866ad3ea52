import type { Point } from './completions';
import type { Bounds, Fixed } from './logic';

/** Sums of fractions are seldom exact, and must not depend on the order of their terms. */
export const toleranceAt = (bound: number): number => Math.max(1e-9, Math.abs(bound) * 2 ** -50);

function isWithin(measured: number, bounds: Bounds): boolean {
  const side = (bound: number) =>
    Math.abs(measured - bound) <= toleranceAt(bound) ? 0 : measured - bound;
  const { gt, gte, lt, lte, eq, neq } = bounds;
  return (
    (gt === undefined || side(gt) > 0) &&
    (gte === undefined || side(gte) >= 0) &&
    (lt === undefined || side(lt) < 0) &&
    (lte === undefined || side(lte) <= 0) &&
    (eq === undefined || side(eq) === 0) &&
    (neq === undefined || side(neq) !== 0)
  );
}

type Counts = [value: unknown, count: number][];

/** Between two values it interpolates, as SQL's PERCENTILE_CONT does. */
function percentileOf(counts: Counts, total: number, percentile: number): number {
  const sorted = counts.toSorted(([a], [b]) => Number(a) - Number(b));
  const valueAt = (rank: number) => {
    let passed = 0;
    return Number(sorted.find(([, count]) => (passed += count) > rank)?.[0]);
  };
  const rank = ((total - 1) * percentile) / 100;
  const below = valueAt(Math.floor(rank));
  return below + (valueAt(Math.ceil(rank)) - below) * (rank % 1);
}

/** Those of one fixed window's points that satisfy the condition: all or none, except by `share`. */
export function satisfying<P extends Point>(points: P[], window: Fixed): P[] {
  const { measure, bounds, slot = 0, percentile = 50 } = window;
  const byValue = new Map<unknown, number>();
  let total = 0;
  let steps = 0;
  for (const { values, count, steps: own } of points) {
    byValue.set(values?.[slot], (byValue.get(values?.[slot]) ?? 0) + count);
    total += count;
    steps |= own;
  }
  if (measure === 'share') {
    const shareOf = ({ values }: P) => (100 * (byValue.get(values?.[slot]) ?? 0)) / total;
    return points.filter((point) => isWithin(shareOf(point), bounds));
  }

  const sum = () => [...byValue].reduce((sum, [value, count]) => sum + Number(value) * count, 0);
  const measured = {
    count: () => total,
    steps: () => steps.toString(2).replaceAll('0', '').length,
    distinct: () => byValue.size,
    sum,
    average: () => sum() / total,
    percentile: () => percentileOf([...byValue], total, percentile),
  }[measure]();
  return isWithin(measured, bounds) ? points : [];
}
