import type { Collection, Db, ObjectId } from 'mongodb';

export const blockFormat = 1;

/** Enough to count a block's events, or to skip it, without opening it. */
export interface BlockHeader {
  v: typeof blockFormat;
  count: number;
  /** Event times, in milliseconds. */
  minTime: number;
  maxTime: number;
  /** `Facet[]` as JSON, which unlike BSON takes any text. */
  facets: string;
  /** A Bloom filter over the values of a few much-searched fields. */
  terms: Buffer;
}

/**
 * Each is packed by itself, so a query unpacks only what it reads. Rows are in order of arrival,
 * and rewriting a block only adds to them: a row's number is stable.
 */
export interface BlockColumns {
  /** Each row's time and facet. */
  index: Buffer;
  /** Raw logs and messages. */
  text: Buffer;
  /** Ids, receipt, formats, metadata, details and fields. */
  structure: Buffer;
}

export interface BlockDocument extends BlockHeader {
  _id: ObjectId;
  partition: number;
  /** Events with the same slot may share a block. */
  slot: string;
  isFull: boolean;
  demo: boolean;
  /** The latest receipt in the block. Retention counts from here. */
  receivedAt: Date;
  columns: BlockColumns;
}

export type Blocks = Collection<BlockDocument>;

export const blocksOf = (db: Db): Blocks => db.collection('blocks', { promoteBuffers: true });

/** Holds all that a search reads to list the blocks of a time range. */
export const timeIndex = { maxTime: 1, minTime: 1, count: 1, _id: 1 } as const;

export async function createBlockIndexes(blocks: Blocks): Promise<void> {
  await blocks.createIndexes([
    { key: timeIndex },
    { key: { minTime: 1 } },
    { key: { receivedAt: 1 } },
    { key: { partition: 1, receivedAt: -1 }, partialFilterExpression: { isFull: false } },
    { key: { demo: 1 }, partialFilterExpression: { demo: true } },
  ]);
}

export function assertKnownFormat({ v }: { v: number }): void {
  if (v !== blockFormat) throw new Error(`A block has format ${v}, which needs a newer GuardianX`);
}
