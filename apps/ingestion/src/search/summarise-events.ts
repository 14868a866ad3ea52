import { cell, type Reply, type routes, type Severity } from '@guardianx/contracts';
import type { BlockCatalogue } from './block-catalogue';
import { Selection, type EventFilter } from './selection';
import { tallyBlocks } from './tally-blocks';

type Summary = Reply<typeof routes.summariseEvents>;

const [minute, hour, day] = [60, 3600, 86_400];
const bucketLimit = 100;
const roundSeconds = [
  1,
  5,
  10,
  30,
  minute,
  5 * minute,
  15 * minute,
  30 * minute,
  hour,
  3 * hour,
  6 * hour,
  12 * hour,
  day,
];

function bucketSecondsFor({ from, to }: EventFilter): number {
  const least = (to - from) / 1000 / bucketLimit;
  return roundSeconds.find((seconds) => seconds >= least) ?? Math.ceil(least / day) * day;
}

const noEvents = (): Record<Severity, number> => ({
  critical: 0,
  high: 0,
  medium: 0,
  low: 0,
  informational: 0,
});
const iso = (time: number) => new Date(time).toISOString();

export async function summariseEvents(
  catalogue: BlockCatalogue,
  filter: EventFilter,
): Promise<Summary> {
  const bucketSeconds = bucketSecondsFor(filter);
  const bucketMs = bucketSeconds * 1000;
  const firstBucket = Math.floor(filter.from / bucketMs);
  const buckets = Array.from(
    { length: Math.floor(filter.to / bucketMs) - firstBucket + 1 },
    noEvents,
  );
  const severities = noEvents();
  const sources = { real: new Map<string, number>(), demo: new Map<string, number>() };

  const selection = new Selection(catalogue, filter);
  const [candidates, stored] = await Promise.all([selection.candidates(), catalogue.span()]);
  await tallyBlocks(
    selection,
    candidates,
    bucketMs,
    ({ demo }, { bucket, facet: { source, severity }, count }) => {
      cell(buckets, bucket - firstBucket)[severity] += count;
      severities[severity] += count;
      const counts = demo ? sources.demo : sources.real;
      counts.set(source, (counts.get(source) ?? 0) + count);
    },
  );

  return {
    from: iso(filter.from),
    to: iso(filter.to),
    total: Object.values(severities).reduce((sum, count) => sum + count),
    severities,
    sources: [
      ...[...sources.real].map(([source, count]) => ({ source, count, demo: false })),
      ...[...sources.demo].map(([source, count]) => ({ source, count, demo: true })),
    ].sort((a, b) => b.count - a.count),
    bucketSeconds,
    histogram: buckets.map((counts, index) => ({
      start: iso((firstBucket + index) * bucketMs),
      severities: counts,
    })),
    stored: stored ? { from: iso(stored.from), to: iso(stored.to) } : null,
  };
}
