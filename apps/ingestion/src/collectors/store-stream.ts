import { LRUCache } from 'lru-cache';
import { EventEmitter, once } from 'node:events';
import { LogQueue } from '../intake/log-queue';
import type { Collection } from './collection';
import { digestOf, seenLimit, type Cursor } from './cursor';
import { inspectLog } from './inspect-log';
import type { StreamedLog } from './stream-readers';

const briefMs = 5000;

/** A server may send its latest logs again after a reconnection. Those with an id can be recognised. */
function identifier({ settings }: Collection): (log: StreamedLog) => StreamedLog {
  const counts = new LRUCache<string, number>({ max: seenLimit });
  return (log) => {
    if (settings.drains) return log;
    const { key, hasId, hasSureId } = inspectLog(log, settings, Date.now());
    if (hasSureId) return { ...log, wrapper: { identity: key } };
    if (!hasId && !log.eventId) return log;
    // Such an id may be shared, so equal logs on one connection are different logs.
    const kind = digestOf(log.eventId, key);
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    return { ...log, wrapper: { identity: `${kind}/${count}` } };
  };
}

/** Stores what one connection brings, reading no faster than Kafka takes it. */
export async function storeStream(
  collection: Collection,
  cursor: Cursor,
  batches: AsyncIterable<StreamedLog[]>,
): Promise<void> {
  const { signal } = collection;
  const room = new EventEmitter();
  const queue = new LogQueue<StreamedLog>(
    async (parcel) => {
      await collection.store(parcel);
      const lastEventId = parcel.logs.findLast(({ eventId }) => eventId !== undefined)?.eventId;
      if (lastEventId !== undefined) await collection.saveCursor({ ...cursor, lastEventId });
    },
    () => room.emit('made'),
    (count) => collection.drop('shutdown', count, 'Kafka or MongoDB was unavailable'),
  );
  const identified = identifier(collection);
  const startedAt = Date.now();
  let count = 0;
  try {
    for await (const logs of batches) {
      count += logs.length;
      for (const log of logs) queue.add(identified(log));
      while (queue.wantsPause) await once(room, 'made', { signal });
    }
  } finally {
    // The next connection resumes from the cursor, so what this one brought must be stored first.
    while (!queue.isEmpty && !signal.aborted)
      await once(room, 'made', { signal }).catch(() => undefined);
    await queue.close();
  }
  if (count === 0 && Date.now() - startedAt < briefMs)
    throw new Error('The server ended the stream at once, with no logs');
}
