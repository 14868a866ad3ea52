import { groupBy, topics } from '@guardianx/contracts';
import type { Stretch } from '@guardianx/messaging';
import { databaseName, layoutOf, refuseUnfinishedRestore } from '@guardianx/platform';
import { BSON, type ClientSession, type Db } from 'mongodb';
import type { BackupWriter } from './backup-file';
import { isCompacted, takeCut, type Cut } from './cut';
import type { Installation } from './installation';
import { secretCheckOf, type Manifest } from './manifest';

export interface Counts {
  documents: number;
  records: number;
}

async function manifestOf({ config, databases }: Installation, cut: Cut): Promise<Manifest> {
  const layouts: Manifest['layouts'] = {};
  for (const [service, { db }] of databases) layouts[service] = await layoutOf(db, cut.session);
  const byTopic = groupBy(cut.stretches, ({ topic }) => topic.name);
  return {
    createdAt: new Date().toISOString(),
    secretCheck: secretCheckOf(config.secret),
    layouts,
    starts: Object.fromEntries(
      [...byTopic].map(([name, stretches]) => [name, stretches.map(({ start }) => start)]),
    ),
    stages: cut.stages,
  };
}

async function copyDatabase(
  service: string,
  db: Db,
  session: ClientSession,
  writer: BackupWriter,
): Promise<number> {
  let count = 0;
  const collections = await db
    .listCollections({ type: 'collection' }, { nameOnly: false })
    .toArray();
  for (const { name, options } of collections.filter((it) => !it.name.startsWith('system.'))) {
    const indexes = await db.collection(name).indexes();
    await writer.add('collection', BSON.serialize({ service, name, options, indexes }));
    for await (const document of db.collection(name).find<Uint8Array>({}, { session, raw: true })) {
      await writer.add('document', document);
      count++;
    }
  }
  return count;
}

export async function writeBackup(
  installation: Installation,
  writer: BackupWriter,
): Promise<Counts> {
  const { config, client, archive, databases, isStopped } = installation;
  const existing = await archive.existingTopics();
  if (!existing.includes(topics.rawLogs))
    throw new Error(
      `Kafka has no installation named "${config.namespace}". Check GUARDIANX_NAMESPACE.`,
    );
  for (const { db } of databases.values()) await refuseUnfinishedRestore(db);

  const cut = await takeCut(archive, existing, async () => {
    // Where nothing writes no snapshot is needed, and so there is no limit on the time.
    const session = client.startSession({ snapshot: !isStopped });
    // The first read fixes the moment.
    await layoutOf(client.db(databaseName(config, 'ingestion')), session);
    return session;
  });

  const counts = { documents: 0, records: 0 };
  const copyTopics = (stretches: Stretch[]) =>
    archive.read(stretches, ({ topic, ...record }) => {
      counts.records++;
      return writer.add('record', BSON.serialize({ topic: topic.name, ...record }));
    });
  await writer.add('manifest', Buffer.from(JSON.stringify(await manifestOf(installation, cut))));
  // What spoils soonest goes first: compaction may drop a record, and the snapshot expires.
  await copyTopics(cut.stretches.filter(({ topic }) => isCompacted(topic)));
  for (const [service, { db }] of databases)
    counts.documents += await copyDatabase(service, db, cut.session, writer);
  await copyTopics(cut.stretches.filter(({ topic }) => !isCompacted(topic)));
  await writer.finish();
  return counts;
}
