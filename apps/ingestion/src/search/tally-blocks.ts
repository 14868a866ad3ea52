import { cell } from '@guardianx/contracts';
import type { Facet } from '../blocks/facets';
import type { Listing } from './block-catalogue';
import type { SelectedRows, Selection } from './selection';

/** How many of a block's events have one facet and lie in one bucket. Buckets count from 1970. */
export interface Tally {
  bucket: number;
  facet: Facet;
  count: number;
}

/**
 * A dashboard asks for the same buckets every second. A block that has grown gets a new listing,
 * so what is remembered here is never stale, and goes when the listing does.
 */
const wholeBlocks = new WeakMap<Listing, { bucketMs: number; tallies: Tally[] }>();

function tallyRows(
  { listing: { facets }, times, facetOfRow, rows }: SelectedRows,
  bucketMs: number,
): Tally[] {
  const tallies = new Map<number, Tally>();
  for (const row of rows) {
    const bucket = Math.floor(cell(times, row) / bucketMs);
    const facet = cell(facetOfRow, row);
    const key = bucket * facets.length + facet;
    const tally = tallies.get(key);
    if (tally) tally.count++;
    else tallies.set(key, { bucket, facet: cell(facets, facet), count: 1 });
  }
  return [...tallies.values()];
}

function knownTallies(listing: Listing, bucketMs: number): Tally[] | undefined {
  const bucket = Math.floor(listing.minTime / bucketMs);
  if (bucket === Math.floor(listing.maxTime / bucketMs))
    return listing.facets.map((facet) => ({ bucket, facet, count: facet.count }));
  const known = wholeBlocks.get(listing);
  return known?.bucketMs === bucketMs ? known.tallies : undefined;
}

/** Gives `add` the tallies of all that a selection takes, opening as few blocks as it can. */
export async function tallyBlocks(
  selection: Selection,
  listings: Listing[],
  bucketMs: number,
  add: (listing: Listing, tally: Tally) => void,
): Promise<void> {
  const toOpen: Listing[] = [];
  for (const listing of listings) {
    const facets = selection.countedFacets(listing);
    const tallies = facets && knownTallies(listing, bucketMs);
    if (!tallies) toOpen.push(listing);
    else for (const tally of tallies) if (selection.takes(tally.facet)) add(listing, tally);
  }
  for await (const selected of selection.rowsOf(toOpen)) {
    const { listing, rows } = selected;
    const tallies = tallyRows(selected, bucketMs);
    // Many tallies would outweigh the listing, whose size is what the cache goes by.
    if (rows.length === listing.count && tallies.length <= 4 * listing.facets.length)
      wholeBlocks.set(listing, { bucketMs, tallies });
    for (const tally of tallies) add(listing, tally);
  }
}
