import { MongoServerError, type Collection, type Db, type ObjectId } from 'mongodb';

/** The format that is written. Format 1 is still read. */
export const blockFormat = 2;

/** Enough to count a block's events, or to skip it, without opening it. */
export interface BlockHeader {
  v: number;
  count: number;
  /** Event times, in milliseconds. */
  minTime: number;
  maxTime: number;
  /** `Facet[]` as JSON, which unlike BSON takes any text. */
  facets: string;
  terms: Buffer;
  /** Format 1 has none. */
  grams?: Buffer;
}

/**
 * A block's columns, in parts that are packed apart, so that a search unpacks only what it reads.
 * Rows are in order of arrival, and rewriting a block only adds to the end of every list in it.
 * So a row's number is stable, and parts that were read at different times fit together.
 */
export type PackedParts = Record<string, Buffer>;

export interface BlockDocument extends BlockHeader {
  _id: ObjectId;
  partition: number;
  /** The partition's revision when the block was last written. Format 1 has none. */
  revision?: number;
  /** Events with the same slot may share a block. */
  slot: string;
  isFull: boolean;
  demo: boolean;
  /** The latest receipt in the block. Retention counts from here. */
  receivedAt: Date;
  /** Only in format 1. Kept apart, they do not have to come off the disk for a block to be skipped. */
  columns?: PackedParts;
}

export interface ColumnsDocument {
  _id: ObjectId;
  count: number;
  columns: PackedParts;
}

export const blocksOf = (db: Db): Collection<BlockDocument> =>
  db.collection('blocks', { promoteBuffers: true });

export const blockColumnsOf = (db: Db): Collection<ColumnsDocument> =>
  db.collection('block-columns', { promoteBuffers: true });

/** Holds all that a search reads to list the blocks. */
export const timeIndex = { maxTime: 1, minTime: 1, count: 1, _id: 1 } as const;
export const revisionIndex = { partition: 1, revision: 1 } as const;

/**
 * WiredTiger rewrites the whole of a changed page at each checkpoint, and lets one grow to 10 MB. That
 * leaves as much unused in each file. Its own compression has nothing to gain from packed bytes.
 */
const storageEngine = { wiredTiger: { configString: 'memory_page_max=1m,block_compressor=none' } };

export async function prepareBlockCollections(db: Db): Promise<void> {
  for (const { collectionName } of [blocksOf(db), blockColumnsOf(db)]) {
    // It may be there already, or a hosted server may allow no settings. The defaults will do.
    await db.createCollection(collectionName, { storageEngine }).catch((error: unknown) => {
      if (!(error instanceof MongoServerError)) throw error;
    });
  }
  await blocksOf(db).createIndexes([
    { key: timeIndex },
    { key: revisionIndex },
    { key: { receivedAt: 1 } },
    { key: { partition: 1, receivedAt: -1 }, partialFilterExpression: { isFull: false } },
    { key: { demo: 1 }, partialFilterExpression: { demo: true } },
  ]);
}

export function assertKnownFormat({ v }: { v: number }): void {
  if (v > blockFormat) throw new Error(`A block has format ${v}, which needs a newer GuardianX`);
}
