import { median } from '../../bench/report';
import type { Sample } from './probe';

/** In MiB a minute. At 1,000 events a second, the first is under five bytes for each. */
export const flatBelow = { kept: 0.25, resident: 3 };

/** The median slope between all pairs of samples (Theil-Sen), which a spike does not move. */
export function growthPerMinute(samples: Sample[]): number {
  return median(
    samples.flatMap(([time, size], at) =>
      samples.slice(at + 1).map(([later, then]) => ((then - size) / (later - time)) * 60_000),
    ),
  );
}

/** A cache that has filled in the first half no longer grows in the second. A leak still does. */
export const secondHalf = (samples: Sample[], began: number, ended: number): Sample[] =>
  samples.filter(([time]) => time >= (began + ended) / 2 && time <= ended);

/** Too few samples show nothing, and so are not flat. */
export const isFlat = (samples: Sample[], limit: number): boolean =>
  samples.length >= 5 && growthPerMinute(samples) < limit;
