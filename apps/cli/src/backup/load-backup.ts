import { raiseOffsetBases, type StoredRecord, type TopicArchive } from '@guardianx/messaging';
import { databaseName, layoutCollection, markRestore, unmarkRestore } from '@guardianx/platform';
import { BSON, MongoServerError, type Db, type Document, type IndexDescription } from 'mongodb';
import type { Frame } from './backup-file';
import type { Installation } from './installation';
import { rawStartsOf, topicNamed, type Manifest } from './manifest';
import type { Counts } from './write-backup';

interface CollectionFrame {
  service: string;
  name: string;
  options: Document;
  indexes: IndexDescription[];
}

const portionBytes = 4 * 1024 * 1024;

/** Neighbouring frames of one kind, a few megabytes at a time. */
async function* portions(
  frames: AsyncIterable<Frame>,
): AsyncGenerator<{ kind: Frame['kind']; contents: Uint8Array[] }> {
  let portion = { kind: 'manifest' as Frame['kind'], contents: [] as Uint8Array[] };
  let bytes = 0;
  for await (const { kind, content } of frames) {
    if (kind !== portion.kind || bytes >= portionBytes) {
      yield portion;
      [portion, bytes] = [{ kind, contents: [] }, 0];
    }
    portion.contents.push(content);
    bytes += content.length;
  }
  yield portion;
}

/** Every number keeps its BSON type. */
const documentOf = (content: Uint8Array) =>
  BSON.deserialize(content, { promoteValues: false, bsonRegExp: true });

function recordOf(content: Uint8Array): StoredRecord {
  const { topic, ...record } = BSON.deserialize(content, { promoteBuffers: true });
  return { ...(record as Omit<StoredRecord, 'topic'>), topic: topicNamed(String(topic)) };
}

async function createCollection(db: Db, { name, options, indexes }: CollectionFrame) {
  // A hosted server may allow no storage settings. The defaults will do.
  await db.createCollection(name, options).catch((error: unknown) => {
    if (!(error instanceof MongoServerError)) throw error;
  });
  await db.command({ createIndexes: name, indexes });
  return db.collection(name);
}

/** Each stage goes on where it stood, among records that now count from zero. */
async function placeStages(archive: TopicArchive, { stages, starts }: Manifest): Promise<void> {
  await Promise.all(
    Object.entries(stages).map(async ([stage, { topic, done }]) => {
      const offsets = done.map((offset, partition) => offset - (starts[topic]?.[partition] ?? 0));
      if (offsets.some((offset) => offset > 0))
        await archive.place(stage, topicNamed(topic), offsets);
    }),
  );
}

export async function loadBackup(
  { config, client, archive, databases }: Installation,
  manifest: Manifest,
  frames: AsyncIterable<Frame>,
): Promise<Counts> {
  const rawStarts = rawStartsOf(manifest);
  const dbOf = (service: string) => client.db(databaseName(config, service));
  await archive.connect(rawStarts.length);
  for (const { db } of databases.values()) {
    await markRestore(db);
    // The backup's own takes its place, so that the migrations since then are run.
    await db.collection(layoutCollection).deleteMany();
  }

  const counts = { documents: 0, records: 0 };
  let collection;
  for await (const { kind, contents } of portions(frames)) {
    if (kind === 'collection') {
      for (const content of contents) {
        const described = BSON.deserialize(content) as CollectionFrame;
        collection = await createCollection(dbOf(described.service), described);
      }
    } else if (kind === 'document') {
      if (!collection) throw new Error('The backup has documents outside any collection.');
      await collection.insertMany(contents.map(documentOf));
      counts.documents += contents.length;
    } else if (kind === 'record') {
      await archive.write(contents.map(recordOf));
      counts.records += contents.length;
    }
  }

  await raiseOffsetBases(dbOf('ingestion'), rawStarts);
  await placeStages(archive, manifest);
  for (const { db } of databases.values()) await unmarkRestore(db);
  return counts;
}
