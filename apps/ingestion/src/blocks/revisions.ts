import type { ClientSession, Db } from 'mongodb';

// A search learns what has changed from these few counters, and so need not list every block.

interface RevisionDocument {
  _id: number | 'listing';
  v: 1;
  revision: number;
}

export interface Revisions {
  /** Rises when only a fresh list of all blocks will do. */
  listing: number;
  /** Each rises with every write to its partition. */
  partitions: Map<number, number>;
}

const revisionsOf = (db: Db) => db.collection<RevisionDocument>('block-revisions');

export async function raiseRevision(
  db: Db,
  counter: RevisionDocument['_id'],
  session?: ClientSession,
): Promise<number> {
  const raised = await revisionsOf(db).findOneAndUpdate(
    { _id: counter },
    { $inc: { revision: 1 }, $setOnInsert: { v: 1 } },
    { upsert: true, returnDocument: 'after', session },
  );
  return raised?.revision ?? 1;
}

export async function readRevisions(db: Db): Promise<Revisions> {
  const revisions: Revisions = { listing: 0, partitions: new Map() };
  for (const { _id, revision } of await revisionsOf(db).find().toArray()) {
    if (_id === 'listing') revisions.listing = revision;
    else revisions.partitions.set(_id, revision);
  }
  return revisions;
}
