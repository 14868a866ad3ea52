import { pause } from '@guardianx/messaging';
import { Logger } from '@nestjs/common';
import type { ClientSession, Db, UpdateFilter } from 'mongodb';
import { randomUUID } from 'node:crypto';
import { isDuplicateKey } from '../database/errors';
import { layoutAfter, type Migration } from './migration';
import { refuseUnfinishedRestore } from './unfinished-restore';

interface LayoutRecord {
  _id: 'layout';
  v: 1;
  version: number;
  /** What the migration to the next version saved last. */
  progress?: unknown;
  holder?: string;
  heldUntil?: Date;
}

export const layoutCollection = 'layout';
const layoutsOf = (db: Db) => db.collection<LayoutRecord>(layoutCollection);

/** A database with no record is empty, or from before there were records. */
export const layoutOf = async (db: Db, session?: ClientSession): Promise<number> =>
  (await layoutsOf(db).findOne({ _id: 'layout' }, { session }))?.version ?? 1;

/** Takes the lock or keeps it, by MongoDB's clock. Null while another process has it. */
const hold = (db: Db, holder: string, leaseMs: number) =>
  layoutsOf(db).findOneAndUpdate(
    { _id: 'layout', $or: [{ holder }, { $expr: { $lt: ['$heldUntil', '$$NOW'] } }] },
    [{ $set: { holder, heldUntil: { $add: ['$$NOW', leaseMs] } } }],
    { returnDocument: 'after' },
  );

async function applyPending(
  db: Db,
  migrations: readonly Migration[],
  { holder, version: from, progress }: LayoutRecord,
): Promise<void> {
  const record = async (change: UpdateFilter<LayoutRecord>, session?: ClientSession) => {
    const ours = { _id: 'layout', holder } as const;
    const { matchedCount } = await layoutsOf(db).updateOne(ours, change, { session });
    if (matchedCount === 0)
      throw new Error(`Another process has taken over the migration of ${db.databaseName}`);
  };
  for (const [done, { title, run }] of migrations.slice(from - 1).entries()) {
    const version = from + done + 1;
    Logger.log(`${db.databaseName} is moving to layout ${version}: ${title}`, 'Migrations');
    await run(db, {
      saved: done === 0 ? progress : undefined,
      save: (place, session) => record({ $set: { progress: place } }, session),
    });
    await record({ $set: { version }, $unset: { progress: '' } });
  }
}

/** Brings a database to this release's layout. Of several processes one does it, and the rest wait. */
export async function migrate(
  db: Db,
  migrations: readonly Migration[] = [],
  leaseMs = 15_000,
): Promise<void> {
  const [wanted, holder] = [layoutAfter(migrations), randomUUID()];
  await refuseUnfinishedRestore(db);
  await layoutsOf(db)
    .updateOne({ _id: 'layout' }, { $setOnInsert: { v: 1, version: 1 } }, { upsert: true })
    .catch((error: unknown) => {
      if (!isDuplicateKey(error)) throw error;
    });

  for (let waits = 0; ; waits++) {
    const version = await layoutOf(db);
    if (version === wanted) return;
    if (version > wanted) {
      throw new Error(
        `The database ${db.databaseName} has layout ${version}, and this release knows only up to ${wanted}. Run the newer release, or restore a backup from before it.`,
      );
    }
    const held = await hold(db, holder, leaseMs);
    if (!held) {
      if (waits === 0)
        Logger.log(`Waiting for another process to migrate ${db.databaseName}`, 'Migrations');
      await pause(250);
      continue;
    }
    const ours = { _id: 'layout', holder } as const;
    const renew = () =>
      layoutsOf(db)
        .updateOne(ours, [{ $set: { heldUntil: { $add: ['$$NOW', leaseMs] } } }])
        .catch(() => undefined);
    const renewal = setInterval(() => void renew(), leaseMs / 3);
    try {
      await applyPending(db, migrations, held);
    } finally {
      clearInterval(renewal);
      await layoutsOf(db).updateOne(ours, { $unset: { holder: '', heldUntil: '' } });
    }
  }
}
