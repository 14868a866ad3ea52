import { cell } from '@guardianx/contracts';
import type { Facet } from '../../blocks/facets';
import type { Header } from '../engine/block-reader';
import type { Candidate, Matches, Scan } from '../engine/scan';

/** How many of a block's events have one facet and lie in one bucket. Buckets count from 1970. */
type Tally = [facet: number, bucket: number, count: number];

type Add = (header: Header, facet: Facet, bucket: number, count: number) => void;

/**
 * A dashboard asks for the same buckets every second. A block that has grown gets a new header,
 * so what is remembered here is never stale, and goes when the header does.
 */
const wholeBlocks = new WeakMap<Header, { bucketMs: number; tallies: Tally[] }>();

function tallyRows({ header, block, rows }: Matches, bucketMs: number): Tally[] {
  const { times, facetOfRow } = block.parts.index;
  const tallies = new Map<number, Tally>();
  const firstBucket = Math.floor(cell(times, 0) / bucketMs);
  for (const row of rows) {
    const bucket = Math.floor(cell(times, row) / bucketMs);
    const facet = cell(facetOfRow, row);
    const key = (bucket - firstBucket) * header.facets.length + facet;
    const tally = tallies.get(key);
    if (tally) tally[2]++;
    else tallies.set(key, [facet, bucket, 1]);
  }
  return [...tallies.values()];
}

/** Gives `add` the counts of all that a scan finds. */
export function tallyBlocks(scan: Scan, bucketMs: number, add: Add): Promise<void> {
  const addClosed = ({ listing, header, verdicts, isSettled }: Candidate): boolean => {
    if (!isSettled) return false;
    const { facets } = header;
    const first = Math.floor(listing.minTime / bucketMs);
    if (first === Math.floor(listing.maxTime / bucketMs)) {
      facets.forEach((facet, at) => verdicts[at] && add(header, facet, first, facet.count));
      return true;
    }
    const known = wholeBlocks.get(header);
    if (known?.bucketMs !== bucketMs) return false;
    for (const [facet, bucket, count] of known.tallies)
      if (verdicts[facet]) add(header, cell(facets, facet), bucket, count);
    return true;
  };

  return scan.visit({
    onCandidate: addClosed,
    onMatches(matches) {
      const { header, rows } = matches;
      const tallies = tallyRows(matches, bucketMs);
      // Many tallies would outweigh the header, whose size is what the cache goes by.
      if (rows.length === header.count && tallies.length <= 4 * header.facets.length)
        wholeBlocks.set(header, { bucketMs, tallies });
      for (const [facet, bucket, count] of tallies)
        add(header, cell(header.facets, facet), bucket, count);
    },
  });
}
