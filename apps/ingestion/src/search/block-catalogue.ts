import { LRUCache } from 'lru-cache';
import type { ObjectId } from 'mongodb';
import { assertKnownFormat, timeIndex, type BlockDocument, type Blocks } from '../blocks/block';
import { decodeIndex, type BlockIndex, type StoredBlock } from '../blocks/block-codec';
import type { Facet } from '../blocks/facets';

/** A block as it stood when a search began. Rows that were added since lie beyond `count`. */
export interface Listing extends Pick<
  BlockDocument,
  '_id' | 'count' | 'minTime' | 'maxTime' | 'demo' | 'terms'
> {
  id: string;
  facets: Facet[];
}

const MiB = 1024 * 1024;
const headersPerRead = 2000;

/** Reads blocks for searches, and remembers the small parts, since a full block never changes. */
export class BlockCatalogue {
  private readonly listings = new LRUCache<string, Listing>({ maxSize: 128 * MiB });
  private readonly indexes = new LRUCache<string, BlockIndex>({
    maxSize: 64 * MiB,
    sizeCalculation: ({ times }) => 100 + 16 * times.length,
  });

  constructor(private readonly blocks: Blocks) {}

  /** The blocks that overlap a time range, newest first. */
  async list(from: number, to: number): Promise<Listing[]> {
    // Upwards, because a block that grows moves up the index: it may be met twice, but not missed.
    const current = await this.blocks
      .find(
        { maxTime: { $gte: from }, minTime: { $lte: to } },
        { projection: { count: 1 }, hint: timeIndex, batchSize: 100_000 },
      )
      .toArray();

    const found = new Map<string, Listing>();
    const unknown: ObjectId[] = [];
    for (const { _id, count } of current) {
      const listing = this.listings.get(_id.toHexString());
      if (listing?.count === count) found.set(listing.id, listing);
      else unknown.push(_id);
    }
    while (unknown.length > 0) {
      for (const listing of await this.readListings(unknown.splice(0, headersPerRead)))
        found.set(listing.id, listing);
    }
    return [...found.values()].sort((a, b) => b.maxTime - a.maxTime || (a.id < b.id ? 1 : -1));
  }

  /** Leaves out a block that was deleted since it was listed, as `read` does. */
  async readIndexes(listings: Listing[]): Promise<Map<string, BlockIndex>> {
    const indexes = new Map<string, BlockIndex>();
    const unknown = listings.filter(({ id, count }) => {
      const index = this.indexes.get(id);
      if (index && index.times.length >= count) indexes.set(id, index);
      return !indexes.has(id);
    });
    for (const [id, { columns }] of await this.fetch(unknown, { 'columns.index': 1 })) {
      const index = decodeIndex(columns.index);
      indexes.set(id, index);
      this.indexes.set(id, index);
    }
    return indexes;
  }

  read(
    listings: Listing[],
    { withStructure }: { withStructure: boolean },
  ): Promise<Map<string, StoredBlock>> {
    const columns = withStructure ? { columns: 1 } : { 'columns.index': 1, 'columns.text': 1 };
    return this.fetch(listings, { v: 1, facets: 1, ...columns });
  }

  /** From the oldest stored event to the newest. */
  async span(): Promise<{ from: number; to: number } | undefined> {
    const [oldest, newest] = await Promise.all([
      this.blocks.findOne({}, { sort: { minTime: 1 }, projection: { minTime: 1 } }),
      this.blocks.findOne({}, { sort: { maxTime: -1 }, projection: { maxTime: 1 } }),
    ]);
    return oldest && newest ? { from: oldest.minTime, to: newest.maxTime } : undefined;
  }

  private async readListings(ids: ObjectId[]): Promise<Listing[]> {
    const headers = await this.blocks
      .find({ _id: { $in: ids } }, { projection: { columns: 0 }, batchSize: ids.length + 1 })
      .toArray();
    return headers.map(({ _id, v, count, minTime, maxTime, demo, facets, terms }) => {
      assertKnownFormat({ v });
      const id = _id.toHexString();
      // A copy, or the cache would hold on to the whole reply that the bytes are a view of.
      const listing = {
        _id,
        id,
        count,
        minTime,
        maxTime,
        demo,
        terms: Buffer.from(terms),
        facets: JSON.parse(facets) as Facet[],
      };
      this.listings.set(id, listing, { size: 300 + 2 * facets.length + terms.length });
      return listing;
    });
  }

  private async fetch(
    listings: Listing[],
    projection: object,
  ): Promise<Map<string, BlockDocument>> {
    if (listings.length === 0) return new Map();
    const documents = await this.blocks
      .find({ _id: { $in: listings.map(({ _id }) => _id) } }, { projection })
      .toArray();
    return new Map(documents.map((document) => [document._id.toHexString(), document]));
  }
}
