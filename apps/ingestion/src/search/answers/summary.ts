import { cell, type EventFilterQuery, type routes, type Severity } from '@guardianx/contracts';
import type { TimeRange } from '../engine/directory';
import { Scan, type EventStore } from '../engine/scan';
import type { SearchRun } from '../engine/search-run';
import { filterOf, type Answer } from './request';
import { sentSpan } from './sent-span';
import { tallyBlocks } from './tally-blocks';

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

function bucketSecondsFor({ from, to }: TimeRange): number {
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
/** A wide bucket may begin before the first year that ISO 8601 can write. */
const earliest = Date.parse('0000-01-01');
const iso = (time: number) => new Date(Math.max(time, earliest)).toISOString();

export async function summariseEvents(
  store: EventStore,
  query: EventFilterQuery,
  run: SearchRun,
): Promise<Answer<typeof routes.summariseEvents>> {
  const filter = filterOf(query);
  const bucketSeconds = bucketSecondsFor(filter);
  const bucketMs = bucketSeconds * 1000;
  const firstBucket = Math.floor(filter.from / bucketMs);
  const buckets = Array.from(
    { length: Math.floor(filter.to / bucketMs) - firstBucket + 1 },
    noEvents,
  );
  const severities = noEvents();
  const sources = { real: new Map<string, number>(), demo: new Map<string, number>() };

  const scan = new Scan(store, filter, run);

  const answer = async () => {
    const stored = await sentSpan(scan);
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
  };

  run.soFar = answer;
  await tallyBlocks(scan, bucketMs, ({ demo }, facet, bucket, count) => {
    cell(buckets, bucket - firstBucket)[facet.severity] += count;
    severities[facet.severity] += count;
    const counts = demo ? sources.demo : sources.real;
    counts.set(facet.source, (counts.get(facet.source) ?? 0) + count);
  });
  return answer();
}
