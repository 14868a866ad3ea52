import {
  outsideServers,
  processesOf,
  setting,
  startServers,
  Supervisor,
} from '@guardianx/local-servers';
import { TopicArchive } from '@guardianx/messaging';
import {
  connectDatabase,
  databaseName,
  databaseOf,
  hasDatabase,
  layoutAfter,
  readConfig,
  ServiceLogger,
  type Config,
} from '@guardianx/platform';
import { Logger } from '@nestjs/common';
import type { Db, MongoClient } from 'mongodb';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { loadServices } from '../serve/services';
import { secretOf } from '../up/secret';

/** The servers of one installation, connected. */
export interface Installation {
  config: Config;
  client: MongoClient;
  archive: TopicArchive;
  /** By service, with the layout that this release gives it. */
  databases: Map<string, { db: Db; layout: number }>;
  /** The folder's servers were started for this command, so no service is running. */
  isStopped: boolean;
}

const instanceSchema = z.object({ settings: z.record(z.string(), z.string()) });

/** Whether the environment leaves a server to the data folder, as it does for `up`. */
export const usesFolder = (): boolean => !(setting('KAFKA_BROKERS') && setting('MONGODB_URI'));

export async function findSecret(dataDir: string): Promise<string | undefined> {
  const isInFolder = existsSync(join(dataDir, 'secret'));
  return setting('GUARDIANX_SECRET') ?? (isInFolder ? await secretOf(dataDir) : undefined);
}

async function runningSettings(dataDir: string): Promise<Record<string, string> | undefined> {
  const file = join(dataDir, 'instance.json');
  if (!existsSync(file) || processesOf(dataDir).length === 0) return undefined;
  return instanceSchema.safeParse(JSON.parse(await readFile(file, 'utf8'))).data?.settings;
}

async function connected<T>(
  settings: NodeJS.ProcessEnv,
  isStopped: boolean,
  work: (installation: Installation) => Promise<T>,
): Promise<T> {
  const config = readConfig({ ...process.env, ...settings });
  const owners = (await loadServices()).filter(hasDatabase);
  const { uri, options } = databaseOf(config, 'ingestion');
  const client = await connectDatabase(uri, {
    ...options,
    appName: databaseName(config, 'backup'),
  });
  const archive = new TopicArchive(config.kafka);
  const databases = new Map(
    owners.map(({ name, migrations }) => [
      name,
      { db: client.db(databaseName(config, name)), layout: layoutAfter(migrations) },
    ]),
  );
  try {
    return await work({ config, client, archive, databases, isStopped });
  } finally {
    await Promise.allSettled([client.close(), archive.close()]);
  }
}

/** Reaches the servers that `up` would use, and starts the folder's own if they are not running. */
export async function withInstallation<T>(
  { dataDir, secret, signal }: { dataDir: string; secret: string; signal: AbortSignal },
  work: (installation: Installation) => Promise<T>,
): Promise<T> {
  // Standard output may be the backup itself.
  Logger.overrideLogger(new ServiceLogger('warn'));
  const running = usesFolder() ? await runningSettings(dataDir) : {};
  if (running) return connected({ ...running, GUARDIANX_SECRET: secret }, false, work);

  const supervisor = await Supervisor.open(dataDir, { note: console.error, signal });
  try {
    const servers = await startServers(supervisor, outsideServers());
    return await connected({ ...servers, GUARDIANX_SECRET: secret }, true, work);
  } finally {
    await supervisor.stop();
  }
}
