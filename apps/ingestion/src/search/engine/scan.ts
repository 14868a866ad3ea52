import { cell, type SearchOrder } from '@guardianx/contracts';
import type { Db } from 'mongodb';
import type { OpenBlock } from '../../blocks/parts';
import type { CacheVisit } from './block-cache';
import { BlockReader, Caches, type Block } from './block-reader';
import { Directory, type Listing } from './directory';
import { rowMatcher } from './row-matcher';
import type { SearchRun } from './search-run';
import { Sieve, type EventFilter, type Filters, type Verdict } from './sieve';

/** What a thread keeps between searches. */
export class EventStore {
  readonly caches: Caches;
  readonly directory: Directory;

  constructor(
    readonly db: Db,
    cacheMiB?: number,
  ) {
    this.caches = new Caches(cacheMiB);
    this.directory = new Directory(db);
  }
}

/** A block that may hold a match. */
export interface Candidate extends Block {
  /** One for each facet. */
  verdicts: Verdict[];
  /** Its matches are exactly the events of the facets whose verdict is true. */
  isSettled: boolean;
  /** The rows that match the query, where an earlier search found them. */
  known?: Uint16Array;
}

export interface Matches extends Candidate {
  block: OpenBlock;
  rows: number[];
}

export interface Visitor {
  order?: SearchOrder;
  /** What `onMatches` reads, besides times and facets. */
  fields?: readonly string[];
  /** Asked before each block is opened. True ends the scan. */
  isDone?: (next: Listing) => boolean;
  /** True leaves the block closed. */
  onCandidate?: (candidate: Candidate) => boolean;
  onMatches: (matches: Matches) => void;
}

// Both start small, since a first page usually lies in the first few blocks.
const siftedAtOnce = { first: 32, most: 1024 };
const openedAtOnce = { first: 8, most: 32 };

/** Takes one filter through the store, block by block, and opens as few as it can. */
export class Scan {
  readonly reader: BlockReader;
  /** The first block that has not been dealt with. Undefined once all have. */
  next: Listing | undefined;
  private listings: Listing[] = [];
  private reached = 0;
  private readonly sieve: Sieve;
  private readonly matchRows: (block: OpenBlock) => number[];
  private readonly knownMatches: CacheVisit<Uint16Array>;

  constructor(
    readonly store: EventStore,
    readonly filter: EventFilter,
    readonly run: SearchRun,
  ) {
    this.sieve = new Sieve(filter, run.hidesAccess);
    this.matchRows = rowMatcher(this.sieve.query.plan);
    this.reader = new BlockReader(store.db, store.caches);
    this.knownMatches = store.caches.matches.visit();
  }

  async visit(visitor: Visitor): Promise<void> {
    const listings = await this.store.directory.list(this.filter, visitor.order ?? 'newest');
    this.listings = listings;
    const pending: Candidate[] = [];
    let openSize = openedAtOnce.first;

    for (let start = 0, size = siftedAtOnce.first; start < listings.length; size *= 2) {
      if (pending.length === 0 && !(await this.reach(cell(listings, start), visitor))) return;
      const chunk = listings.slice(start, (start += Math.min(size, siftedAtOnce.most)));
      for (const candidate of await this.sift(chunk)) {
        if (visitor.onCandidate?.(candidate)) continue;
        if (pending.push(candidate) < openSize) continue;
        if (!(await this.open(pending.splice(0), visitor))) return;
        openSize = Math.min(2 * openSize, openedAtOnce.most);
      }
      // Rare matches are gathered for one read, but not kept waiting.
      const isDue = start >= listings.length || this.run.isPauseDue;
      if (isDue && !(await this.open(pending.splice(0), visitor))) return;
    }
    this.next = undefined;
  }

  /** Notes that all before a block is dealt with, and says whether to go on. */
  private async reach(next: Listing, { isDone }: Visitor): Promise<boolean> {
    const { run } = this;
    this.next = next;
    if (isDone?.(next)) return false;
    if (!run.isPauseDue) return true;
    this.reached = this.listings.indexOf(next, this.reached);
    run.fraction = this.reached / this.listings.length;
    await run.pause();
    run.isTimedOut ||= run.isOverdue;
    return !run.isOverdue;
  }

  private async sift(chunk: Listing[]): Promise<Candidate[]> {
    const { sieve, reader, filter } = this;
    let left = chunk.map((listing): { listing: Listing; filters: Filters } => ({
      listing,
      filters: {},
    }));
    for (const kind of ['terms', 'grams'] as const) {
      if (!sieve.needs.has(kind)) continue;
      const stored = await reader.filters(
        kind,
        left.map(({ listing }) => listing),
      );
      left = left.filter(({ filters }, at) => {
        filters[kind] = stored[at];
        return !sieve.rulesOut(filters);
      });
    }

    const headers = await reader.headers(left.map(({ listing }) => listing));
    const candidates: Candidate[] = [];
    left.forEach(({ listing, filters }, at) => {
      const header = headers[at];
      if (!header) return;
      const verdicts = header.facets.map((facet) => sieve.judge(filters, facet));
      if (verdicts.every((verdict) => verdict === false)) return;
      const isUnsure = verdicts.includes(undefined);
      const known = isUnsure
        ? this.knownMatches.get(this.keyOf(listing), listing.count)
        : undefined;
      if (known?.length === 0) return;
      const isInside = listing.minTime >= filter.from && listing.maxTime <= filter.to;
      const isSettled = !isUnsure && isInside && header.count === listing.count;
      candidates.push({ listing, header, verdicts, isSettled, known });
    });
    return candidates;
  }

  private async open(candidates: Candidate[], visitor: Visitor) {
    const { fields = [] } = visitor;
    if (candidates[0] && !(await this.reach(candidates[0].listing, visitor))) return false;
    const withQuery = [...fields, ...this.sieve.query.fields];
    const unpack = await this.reader.fetch(candidates, ({ verdicts, known }) =>
      !known && verdicts.includes(undefined) ? withQuery : fields,
    );
    for (const candidate of candidates) {
      if (!(await this.reach(candidate.listing, visitor))) return false;
      const block = unpack(candidate);
      const rows = block ? this.select(candidate, block) : [];
      if (block && rows.length > 0) visitor.onMatches({ ...candidate, block, rows });
    }
    return true;
  }

  private select({ listing, verdicts, known }: Candidate, block: OpenBlock): number[] {
    const { from, to } = this.filter;
    const matching =
      known ?? (verdicts.includes(undefined) ? this.match(listing, block) : undefined);
    if (matching?.length === 0) return [];
    const { times, facetOfRow } = block.parts.index;
    const rows: number[] = [];
    for (let at = 0; at < (matching?.length ?? listing.count); at++) {
      const row = matching?.[at] ?? at;
      const time = times[row] ?? NaN;
      if (
        row < listing.count &&
        time >= from &&
        time <= to &&
        verdicts[facetOfRow[row] ?? 0] !== false
      )
        rows.push(row);
    }
    return rows;
  }

  private match(listing: Listing, block: OpenBlock): Uint16Array {
    const key = this.keyOf(listing);
    // A page asks its questions at once, so another may have got here since the block was sifted.
    const known = this.knownMatches.get(key, listing.count);
    if (known) return known;
    const rows = this.matchRows(block);
    const entry = {
      value: Uint16Array.from(rows),
      count: listing.count,
      bytes: 2 * rows.length + key.length,
    };
    return this.knownMatches.set(key, entry);
  }

  private keyOf({ id }: Listing): string {
    return `${id}/${this.filter.q ?? ''}`;
  }
}
