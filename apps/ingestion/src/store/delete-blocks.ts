import { inTransaction } from '@guardianx/messaging';
import type { Db, Filter } from 'mongodb';
import { blockColumnsOf, blocksOf, type BlockDocument } from '../blocks/block';
import { raiseRevision } from '../blocks/revisions';

const blocksPerDelete = 500;

/** Deletes blocks with their columns, tells searches, and gives the number of events that went. */
export async function deleteBlocks(db: Db, which: Filter<BlockDocument>): Promise<number> {
  let events = 0;
  for (;;) {
    const deleted = await inTransaction(db, async (session) => {
      const due = await blocksOf(db)
        .find(which, { projection: { count: 1 }, limit: blocksPerDelete, session })
        .toArray();
      if (due.length === 0) return due;
      const these = { _id: { $in: due.map(({ _id }) => _id) } };
      await blocksOf(db).deleteMany(these, { session });
      await blockColumnsOf(db).deleteMany(these, { session });
      await raiseRevision(db, 'listing', session);
      return due;
    });
    if (deleted.length === 0) return events;
    for (const { count } of deleted) events += count;
  }
}
