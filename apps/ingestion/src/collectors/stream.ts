import type { OutboundAnswer } from '@guardianx/platform';
import { EventEmitter, once } from 'node:events';
import type { Log } from '../intake/check-logs';
import { LogQueue } from '../intake/log-queue';
import type { Collection } from './collection';
import { digestOf, type Cursor } from './cursor';
import { inspectLog } from './inspect-log';
import { takePage } from './poll';
import { credentialsOf, urlWithToken } from './source-request';
import { eventStreamLogs, lineLogs, socketLogs, type StreamedLog } from './stream-readers';

/** Reads one connection to its end. */
export async function stream(collection: Collection): Promise<void> {
  const { settings, token, outbound, signal } = collection;
  const url = urlWithToken(settings.url, token);
  const request = { credentials: credentialsOf(settings, token), signal };
  const cursor = await collection.loadCursor();
  if (url.protocol.startsWith('ws'))
    return storeAll(collection, cursor, socketLogs(collection, url, request));

  const headers = {
    accept: 'text/event-stream, application/x-ndjson, */*;q=0.5',
    // A header is bytes, and the standard has these in UTF-8.
    ...(cursor.lastEventId && {
      'last-event-id': Buffer.from(cursor.lastEventId).toString('latin1'),
    }),
  };
  const answer = await outbound.get(url, { ...request, headers }, Infinity);
  await readAnswer(collection, cursor, answer).finally(() => answer.discard());
}

async function readAnswer(
  collection: Collection,
  cursor: Cursor,
  answer: OutboundAnswer,
): Promise<void> {
  if (answer.header('content-type')?.includes('text/event-stream')) {
    return storeAll(collection, cursor, eventStreamLogs(collection, answer));
  }
  if (answer.header('content-length') === undefined) {
    return storeAll(collection, cursor, lineLogs(collection, answer));
  }
  // An answer of known length is no stream. It will come again, so its logs need a poll's memory.
  await takePage(collection, { ...cursor, position: undefined }, answer);
  await collection.report(null);
}

/** A server may send its latest logs again after a reconnection. Those with an id can be recognised. */
function identified(log: StreamedLog, index: number, { settings }: Collection): Log {
  if (settings.drains) return log;
  const { eventId, text } = log;
  if (eventId) return { ...log, wrapper: { identity: digestOf(eventId, index, text) } };
  const { hasId } = inspectLog(log, settings, Date.now());
  return hasId ? { ...log, wrapper: { identity: digestOf(text) } } : log;
}

async function storeAll(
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
  try {
    for await (const logs of batches) {
      logs.forEach((log, index) => queue.add(identified(log, index, collection)));
      while (queue.wantsPause) await once(room, 'made', { signal });
    }
  } finally {
    // The next connection resumes from the cursor, so what this one brought must be stored first.
    while (!queue.isEmpty && !signal.aborted)
      await once(room, 'made', { signal }).catch(() => undefined);
    await queue.close();
  }
}
