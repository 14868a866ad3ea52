import { stages } from '@guardianx/contracts';
import { setting } from '@guardianx/local-servers';
import { MongoServerError } from 'mongodb';
import { existsSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { BackupWriter } from './backup-file';
import { findSecret, usesFolder, withInstallation, type Installation } from './installation';
import { writeBackup } from './write-backup';

export interface BackupOptions {
  dataDir: string;
  stopped?: boolean;
}

type Write = (bytes: Buffer) => Promise<void>;

/** A file gets its name only when it is whole and on disk. */
async function withOutput(path: string, fill: (write: Write) => Promise<void>): Promise<void> {
  if (path === '-') {
    if (process.stdout.isTTY) throw new Error('A backup is not text. Name a file, or pipe it.');
    // The write's own callback is told as well.
    process.stdout.on('error', () => undefined);
    return fill(
      promisify(
        (bytes: Buffer, done: (error?: Error | null) => void) =>
          void process.stdout.write(bytes, done),
      ),
    );
  }
  if (existsSync(path)) throw new Error(`${path} is there already. Choose another name.`);
  if (!existsSync(dirname(path))) throw new Error(`There is no folder ${dirname(path)}.`);
  const partial = `${path}.${process.pid}.partial`;
  const file = await open(partial, 'wx', 0o600);
  try {
    await fill((bytes) => file.writeFile(bytes));
    await file.sync();
    await rename(partial, path);
  } finally {
    await file.close();
    await rm(partial, { force: true });
  }
}

/** MongoDB keeps a snapshot for five minutes. The folder's own can be asked for longer. */
async function withLastingSnapshot<T>(
  { client }: Installation,
  work: () => Promise<T>,
): Promise<T> {
  const keepFor = (seconds: number) =>
    client.db('admin').command({ setParameter: 1, minSnapshotHistoryWindowInSeconds: seconds });
  const isOwn = !setting('MONGODB_URI');
  if (isOwn) await keepFor(24 * 3600);
  try {
    return await work();
  } catch (cause) {
    if (!(cause instanceof MongoServerError && cause.codeName === 'SnapshotTooOld')) throw cause;
    throw new Error(
      "The backup outlasted MongoDB's snapshot. Raise its minSnapshotHistoryWindowInSeconds, or stop the services and add --stopped.",
      { cause },
    );
  } finally {
    if (isOwn) await keepFor(300);
  }
}

export async function backup(
  path: string,
  options: BackupOptions,
  signal: AbortSignal,
): Promise<void> {
  const dataDir = resolve(options.dataDir);
  if (usesFolder() && !['kafka', 'mongodb'].some((name) => existsSync(join(dataDir, name)))) {
    throw new Error(
      `${dataDir} holds no installation. Name yours with --data-dir, or set KAFKA_BROKERS and MONGODB_URI.`,
    );
  }
  const secret = await findSecret(dataDir);
  if (!secret) throw new Error("Set GUARDIANX_SECRET to the installation's secret.");

  let summary = '';
  await withOutput(path, (write) =>
    withInstallation({ dataDir, secret, signal }, async (installation) => {
      const { archive, isStopped } = installation;
      if (options.stopped && !isStopped) {
        await archive.existingTopics();
        if ((await archive.whichRun(Object.keys(stages))).length > 0)
          throw new Error('Services are still running. Stop them, or leave out --stopped.');
      }
      const writer = new BackupWriter((bytes) => {
        signal.throwIfAborted();
        return write(bytes);
      });
      const { documents, records } = await withLastingSnapshot(installation, () =>
        writeBackup({ ...installation, isStopped: options.stopped ?? isStopped }, writer),
      );
      summary = `${documents} documents and ${records} Kafka records, in ${(writer.bytes / 1e6).toFixed(1)} MB`;
    }),
  );
  console.error(
    `Backed up ${summary}.\nThe secret is not in the backup. A restore needs it, so keep a copy elsewhere.`,
  );
}
