import { limits } from '@guardianx/contracts';
import { pause } from '@guardianx/messaging';
import type { OutboundAnswer } from '@guardianx/platform';
import type { Collection } from './collection';
import { newPass, type Cursor } from './cursor';
import { isStaleCursor, poll, takePage } from './poll';
import { credentialsOf, urlWithToken } from './source-request';
import { storeStream } from './store-stream';
import { eventStreamLogs, lineLogs, socketLogs } from './stream-readers';

/** An answer that has ended by then is a page, and no stream. */
const pageMs = 1500;

/** Reads one connection to its end. */
export async function stream(collection: Collection): Promise<void> {
  const { settings, token, outbound, signal } = collection;
  const url = urlWithToken(settings.url, token);
  const request = { credentials: credentialsOf(settings, token), signal };
  const cursor = await collection.loadCursor();
  if (url.protocol.startsWith('ws'))
    return storeStream(collection, cursor, socketLogs(collection, url, request));

  // A header is bytes, and the standard has these in UTF-8.
  const lastEventId = Buffer.from(cursor.lastEventId ?? '').toString('latin1');
  const headers = {
    accept: 'text/event-stream, application/x-ndjson, */*;q=0.5',
    ...(/^[ -~\x80-\xff]+$/.test(lastEventId) && { 'last-event-id': lastEventId }),
  };
  const answer = await outbound
    .get(url, { ...request, headers }, Infinity)
    .catch(async (error: unknown) => {
      if (lastEventId && isStaleCursor(error))
        await collection.saveCursor({ ...cursor, lastEventId: undefined });
      throw error;
    });
  await readAnswer(collection, cursor, answer).finally(() => answer.discard());
}

async function readAnswer(
  collection: Collection,
  cursor: Cursor,
  answer: OutboundAnswer,
): Promise<void> {
  const type = answer.header('content-type') ?? '';
  if (type.includes('text/html')) throw new Error('The answer is a web page, not logs');
  if (type.includes('text/event-stream'))
    return storeStream(collection, cursor, eventStreamLogs(collection, answer.chunks()));

  const body = answer.header('content-length')
    ? await answer.bytes(limits.collectedBytes)
    : await wholeOrStream(answer.chunks());
  if (!Buffer.isBuffer(body)) return storeStream(collection, cursor, lineLogs(collection, body));

  // It will come again at the next connection, so its logs need a poll's memory.
  collection.isPolled = type.includes('application/json');
  const { goesOn } = await takePage(collection, newPass(cursor), answer, body);
  if (goesOn && collection.isPolled) await poll(collection);
}

/** The whole body if it ends well and soon, and otherwise its chunks, those that were held included. */
async function wholeOrStream(
  chunks: AsyncGenerator<Uint8Array>,
): Promise<Buffer | AsyncIterable<Uint8Array>> {
  const held: Uint8Array[] = [];
  const waited = pause(pageMs);
  let next = chunks.next();
  for (let size = 0; size <= limits.collectedBytes; next = chunks.next()) {
    const result = await Promise.race([next.catch(() => undefined), waited]);
    if (!result) break;
    if (result.done) return Buffer.concat(held);
    held.push(result.value);
    size += result.value.length;
  }
  // Its failure is thrown below, after the chunks that came before it.
  next.catch(() => undefined);
  return (async function* () {
    yield* held.splice(0);
    const result = await next;
    if (!result.done) yield result.value;
    yield* chunks;
  })();
}
