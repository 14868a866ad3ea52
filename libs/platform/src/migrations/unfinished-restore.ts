import type { Db } from 'mongodb';

export const restoreMark = 'unfinished-restore';

/** Half of a backup looks like a whole installation, so it is marked until the rest is there. */
export async function markRestore(db: Db): Promise<void> {
  await db.collection(restoreMark).insertOne({ v: 1 });
}

export async function unmarkRestore(db: Db): Promise<void> {
  await db.collection(restoreMark).drop();
}

export async function refuseUnfinishedRestore(db: Db): Promise<void> {
  if (await db.collection(restoreMark).findOne()) {
    throw new Error(
      `A restore into ${db.databaseName} has not finished. If it was cut short, restore again into an empty folder or a new GUARDIANX_NAMESPACE.`,
    );
  }
}
