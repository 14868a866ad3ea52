import { limits } from '@guardianx/contracts';
import { decodeText, parseExactly, readFileRecords } from '@guardianx/parsers';
import { failureOf, type OutboundAnswer, type OutboundRequest } from '@guardianx/platform';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { once } from 'node:events';
import { createWebSocketStream, type WebSocket } from 'ws';
import type { Log } from '../intake/check-logs';
import type { Collection } from './collection';
import { layoutOf, splitLogs } from './read-page';

export interface StreamedLog extends Log {
  /** The id of the server-sent event that it came in. */
  eventId?: string;
}

const pingMs = 30_000;
const heartbeatEvents = ['ping', 'heartbeat', 'keepalive', 'keep-alive'];

const onSkipOf = (collection: Collection) => (_line: number, reason: string) =>
  collection.drop('rejected', 1, reason);

/** A message that cannot be cut into logs must not end the stream, or it would come again for ever. */
async function logsOfMessage(collection: Collection, text: string): Promise<Log[]> {
  const onSkip = onSkipOf(collection);
  // A message that is one JSON value may break its lines anywhere, where a file's layout is regular.
  const whole = parseExactly(text) === undefined ? text : text.replace(/[\r\n]+/g, ' ');
  return splitLogs(whole, collection.settings.format, onSkip).catch(() =>
    splitLogs(JSON.stringify([text]), 'auto', onSkip),
  );
}

/** NDJSON, and anything else that a file might hold. */
export async function* lineLogs(
  collection: Collection,
  answer: OutboundAnswer,
): AsyncGenerator<Log[]> {
  if (answer.header('content-type')?.includes('text/html'))
    throw new Error('The answer is a web page, not logs');
  await collection.report(null);
  const format = layoutOf(collection.settings.format);
  yield* readFileRecords(answer.chunks(), {
    format,
    onSkip: onSkipOf(collection),
    onDoubt: () => undefined,
  });
}

export async function* eventStreamLogs(
  collection: Collection,
  answer: OutboundAnswer,
): AsyncGenerator<StreamedLog[]> {
  await collection.report(null);
  const events: EventSourceMessage[] = [];
  const parser = createParser({
    onEvent: (event) => events.push(event),
    maxBufferSize: limits.collectedBytes,
    onError(error) {
      if (error.type === 'max-buffer-size-exceeded') throw error;
    },
  });
  const decoder = new TextDecoder();
  for await (const chunk of answer.chunks()) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    for (const { event = '', id: eventId, data } of events.splice(0)) {
      if (heartbeatEvents.includes(event)) continue;
      yield (await logsOfMessage(collection, data)).map((log) => ({ ...log, eventId }));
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
  // Made at once, since a message may come in the same packet as the handshake.
  const messages = createWebSocketStream(socket, { readableObjectMode: true });
  messages.on('error', () => undefined);
  const received = messages as AsyncIterable<string | Buffer>;
  try {
    await once(socket, 'open');
    keepAlive(socket);
    await collection.report(null);
    for await (const message of received) {
      yield await logsOfMessage(
        collection,
        typeof message === 'string' ? message : decodeText(message),
      );
    }
  } catch (error) {
    throw failureOf(url, error);
  } finally {
    socket.terminate();
  }
}
