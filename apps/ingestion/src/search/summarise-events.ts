import type { Reply, routes, Severity } from '@guardianx/contracts';
import type { Facet } from '../blocks/facets';
import type { BlockCatalogue, Listing } from './block-catalogue';
import { Selection, type EventFilter } from './selection';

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
  const start = Math.floor(filter.from / bucketMs) * bucketMs;
  const bucketOf = (time: number) => Math.floor((time - start) / bucketMs);

  const buckets = Array.from({ length: bucketOf(filter.to) + 1 }, noEvents);
  const severities = noEvents();
  const sources = { real: new Map<string, number>(), demo: new Map<string, number>() };
  const add = ({ demo }: Listing, { source, severity }: Facet, time: number, count: number) => {
    const bucket = buckets[bucketOf(time)];
    if (bucket) bucket[severity] += count;
    severities[severity] += count;
    const counts = demo ? sources.demo : sources.real;
    counts.set(source, (counts.get(source) ?? 0) + count);
  };

  const selection = new Selection(catalogue, filter);
  const [candidates, stored] = await Promise.all([selection.candidates(), catalogue.span()]);
  const toOpen: Listing[] = [];
  for (const listing of candidates) {
    const facets =
      bucketOf(listing.minTime) === bucketOf(listing.maxTime) && selection.countedFacets(listing);
    if (facets) for (const facet of facets) add(listing, facet, listing.minTime, facet.count);
    else toOpen.push(listing);
  }
  for await (const { listing, times, facetOfRow, rows } of selection.rowsOf(toOpen)) {
    for (const row of rows) {
      const facet = listing.facets[facetOfRow[row] ?? -1];
      if (facet) add(listing, facet, times[row] ?? 0, 1);
    }
  }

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
      start: iso(start + index * bucketMs),
      severities: counts,
    })),
    stored: stored ? { from: iso(stored.from), to: iso(stored.to) } : null,
  };
}
