import type { Log } from '@guardianx/collection';
import { limits } from '@guardianx/contracts';
import { decodeText, readFileRecords } from '@guardianx/parsers';
import { failureOf, type OutboundRequest } from '@guardianx/platform';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { on, once } from 'node:events';
import type { WebSocket } from 'ws';
import type { Collection } from './collection';
import { isHeartbeat, readMessage } from './read-page';

export interface StreamedLog extends Log {
  /** The id of the server-sent event that it came in. */
  eventId?: string;
}

type Chunks = AsyncIterable<Uint8Array>;

const pingMs = 30_000;
/** Normal closure, going away, and no code given. */
const ordinaryCloses = [1000, 1001, 1005];

const onSkipOf = (collection: Collection) => (_line: number, reason: string) =>
  collection.drop('rejected', 1, reason);

/** NDJSON, and any other lines. */
export async function* lineLogs(collection: Collection, chunks: Chunks): AsyncGenerator<Log[]> {
  await collection.report(null);
  // With `auto`, the first lines would be held back until they had shown whether they are CSV.
  const format = collection.settings.format === 'auto' ? 'json' : collection.settings.format;
  yield* readFileRecords(chunks, {
    format,
    onSkip: onSkipOf(collection),
    onDoubt: () => undefined,
  });
}

export async function* eventStreamLogs(
  collection: Collection,
  chunks: Chunks,
): AsyncGenerator<StreamedLog[]> {
  await collection.report(null);
  const events: EventSourceMessage[] = [];
  const parser = createParser({
    onEvent: (event) => events.push(event),
    onRetry: (ms) => (collection.retryMs = ms),
    maxBufferSize: limits.collectedBytes,
    onError(error) {
      if (error.type === 'max-buffer-size-exceeded') throw error;
    },
  });
  const decoder = new TextDecoder();
  for await (const chunk of chunks) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    for (const { event, id: eventId, data } of events.splice(0)) {
      if (isHeartbeat(event)) continue;
      const logs = await readMessage(data, collection.settings, onSkipOf(collection), false);
      yield logs.map((log) => ({ ...log, eventId }));
    }
  }
}

/** Ends a connection whose other end has vanished, which TCP alone would never notice. */
function keepAlive(socket: WebSocket): void {
  let isAlive = true;
  const timer = setInterval(() => {
    if (!isAlive && !socket.isPaused) socket.terminate();
    isAlive = false;
    socket.ping();
  }, pingMs);
  for (const sign of ['pong', 'message']) socket.on(sign, () => (isAlive = true));
  socket.on('close', () => clearInterval(timer));
}

export async function* socketLogs(
  collection: Collection,
  url: URL,
  request: OutboundRequest,
): AsyncGenerator<Log[]> {
  const socket = collection.outbound.openSocket(url, request, limits.collectedBytes);
  // Made at once, since a message may come in the same packet as the handshake. It pauses the
  // socket when it fills, and gives what it holds before it throws.
  const messages = on(socket, 'message', { close: ['close'], highWaterMark: 16 }) as AsyncIterable<
    [Buffer]
  >;
  const closed = new Promise<[number, Buffer]>((resolve) =>
    socket.on('close', (...how) => resolve(how)),
  );
  socket.on('error', ({ code }: NodeJS.ErrnoException) => {
    if (code !== 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH') return;
    collection.drop('rejected', 1, `A message is over ${limits.collectedBytes / 1024 / 1024} MiB`);
  });
  try {
    await once(socket, 'open');
    keepAlive(socket);
    await collection.report(null);
    for await (const [message] of messages) {
      yield await readMessage(decodeText(message), collection.settings, onSkipOf(collection), true);
    }
    const [code, reason] = await closed;
    if (!ordinaryCloses.includes(code))
      throw new Error(`closed with code ${code} ${reason.toString()}`.trim());
  } catch (error) {
    throw failureOf(url, error);
  } finally {
    socket.terminate();
  }
}
