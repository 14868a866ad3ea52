import {
  cell,
  indicatorSeverities,
  type IndicatorRecord,
  type IndicatorSeverity,
  type PackedListing,
} from '@guardianx/contracts';
import { hashText } from '../hash-text';

/** Stored keys and the records of a topic depend on this number, so it must never change. */
export const shardCount = 4096;

export const shardOf = (value: string): number => hashText(value) % shardCount;

/** What one feed says of a value. */
export interface Listing {
  value: string;
  feed: string;
  severity: IndicatorSeverity;
  serial: number;
  validFrom?: number;
  validUntil?: number;
}

type ShardRecord = Extract<IndicatorRecord, { kind: 'shard' }>;

export function packShard(shard: number, listings: Listing[]): ShardRecord {
  const feeds = [...new Set(listings.map(({ feed }) => feed))];
  const lines = listings.map(({ value, feed, severity, serial, validFrom, validUntil }) => {
    const packed: PackedListing = [
      feeds.indexOf(feed),
      indicatorSeverities.indexOf(severity),
      serial,
    ];
    if ((validFrom ?? validUntil) !== undefined) packed.push(validFrom, validUntil);
    return `${value} ${JSON.stringify(packed)}\n`;
  });
  return { kind: 'shard', shard, feeds, lines: lines.join('') };
}

/** As `indexOf`, by halving. */
function sortedIndexOf(sorted: ArrayLike<number>, wanted: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < wanted) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === wanted ? low : -1;
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/**
 * A shard's lines as bytes, and the sorted hashes of their values. Both lie outside the heap, where
 * a million strings would be walked by every full collection and let garbage grow to match.
 */
export class Shard {
  private readonly feeds: string[];
  private readonly bytes: Uint8Array;
  private readonly hashes: Uint32Array;
  /** Where each hash's line starts. Values are ASCII, so characters and bytes agree. */
  private readonly starts: Uint32Array;

  constructor({ feeds, lines }: ShardRecord, onValue: (value: string) => void) {
    const rows: { hash: number; start: number }[] = [];
    for (let start = 0, end; (end = lines.indexOf('\n', start)) >= 0; start = end + 1) {
      const value = lines.slice(start, lines.indexOf(' ', start));
      rows.push({ hash: hashText(value), start });
      onValue(value);
    }
    rows.sort((a, b) => a.hash - b.hash);
    this.feeds = feeds;
    this.bytes = encoder.encode(lines);
    this.hashes = new Uint32Array(rows.map(({ hash }) => hash));
    this.starts = new Uint32Array(rows.map(({ start }) => start));
  }

  get size(): number {
    return this.hashes.length;
  }

  /** Undefined for the great majority of values, whose hash is not here. */
  find(value: string, hash: number): Listing[] | undefined {
    let row = sortedIndexOf(this.hashes, hash);
    if (row < 0) return undefined;
    const listings: Listing[] = [];
    while (this.hashes[row] === hash) listings.push(this.listingAt(this.starts[row++] ?? 0));
    return listings.filter((listing) => listing.value === value);
  }

  private listingAt(start: number): Listing {
    const line = decoder.decode(this.bytes.subarray(start, this.bytes.indexOf(10, start)));
    const space = line.indexOf(' ');
    const [feed, severity, serial, from, until] = JSON.parse(line.slice(space)) as PackedListing;
    return {
      value: line.slice(0, space),
      feed: cell(this.feeds, feed),
      severity: cell([...indicatorSeverities], severity),
      serial,
      validFrom: from ?? undefined,
      validUntil: until ?? undefined,
    };
  }
}
