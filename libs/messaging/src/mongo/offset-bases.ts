import type { Db } from 'mongodb';

/**
 * Marks and the ledger know a raw record by its offset, and a restored topic counts from zero again.
 * So a restore notes where each partition had got to, and that is added to every offset afterwards.
 */
const basesOf = (db: Db) => db.collection<{ _id: number; v: 1; base: number }>('offset-bases');

export async function readOffsetBases(db: Db): Promise<Map<number, number>> {
  return new Map((await basesOf(db).find().toArray()).map(({ _id, base }) => [_id, base]));
}

export async function raiseOffsetBases(db: Db, by: number[]): Promise<void> {
  for (const [_id, base] of by.entries())
    await basesOf(db).updateOne({ _id }, { $set: { v: 1 }, $inc: { base } }, { upsert: true });
}
