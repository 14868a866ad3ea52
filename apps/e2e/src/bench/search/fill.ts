import type { EventBatch } from '@guardianx/contracts';
import { BlockWriter, parseBatch } from '@guardianx/ingestion/stages';
import type { Db } from 'mongodb';
import { whole } from '../report';
import { rawBatches, type Corpus } from './corpus';

/** `guardianx up` has one partition, and six are the default on a Kafka of one's own. */
export const partitionsFor = ({ arrival }: Corpus): number => (arrival === 'bulk' ? 1 : 6);

/** Parses and writes as the pipeline does, with about `delivery` events in each write. */
export async function fill(db: Db, corpus: Corpus, delivery: number): Promise<void> {
  const writer = new BlockWriter(db);
  await writer.onModuleInit();
  const assigned = Array.from({ length: partitionsFor(corpus) }, (_, partition) => partition);
  const waiting = new Map<number, { count: number; values: EventBatch[] }>();
  let [sent, written, notedAt] = [0, 0, performance.now()];

  const write = async (partition: number, values: EventBatch[]) => {
    const records = values.map((value) => ({ offset: value.origin.offset, value }));
    written += (await writer.write({ partition, assigned, records })).length;
    if (performance.now() - notedAt < 30_000) return;
    notedAt = performance.now();
    console.error(`Stored ${whole(written)} of ${whole(corpus.events)} events`);
  };

  for (const batch of rawBatches(corpus)) {
    const partition = sent % assigned.length;
    const offset = Math.floor(sent++ / assigned.length);
    const origin = { partition, offset, receivedAt: batch.receivedAt };
    const events = parseBatch(batch).map(({ event }) => event);
    const queue = waiting.get(partition) ?? { count: 0, values: [] };
    waiting.set(partition, queue);
    queue.values.push({ origin, demo: false, events });
    queue.count += events.length;
    if (queue.count < delivery) continue;
    waiting.delete(partition);
    await write(partition, queue.values);
  }
  for (const [partition, { values }] of waiting) await write(partition, values);
}
