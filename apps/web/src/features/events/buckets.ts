import { severities, type Severity } from '@guardianx/contracts';
import type { Summary } from './use-events';

export interface Bucket {
  start: number;
  /** Exclusive. */
  end: number;
  counts: Record<Severity, number>;
  total: number;
}

export function toBuckets({ histogram, bucketSeconds }: Summary): Bucket[] {
  return histogram.map(({ start, severities: counts }) => ({
    start: Date.parse(start),
    end: Date.parse(start) + bucketSeconds * 1000,
    counts,
    total: severities.reduce((sum, severity) => sum + counts[severity], 0),
  }));
}

/**
 * The inclusive range that holds exactly the events of two bars and those between them. A bar at
 * the edge reaches past the range that was counted, so the result is cut to that range.
 */
export function spanOf(one: Bucket, other: Bucket, counted: Pick<Summary, 'from' | 'to'>) {
  const from = Math.max(Math.min(one.start, other.start), Date.parse(counted.from));
  const to = Math.min(Math.max(one.end, other.end) - 1, Date.parse(counted.to));
  return { from: new Date(from).toISOString(), to: new Date(to).toISOString() };
}
