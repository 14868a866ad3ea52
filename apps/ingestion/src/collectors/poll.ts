import { limits, portionsOf } from '@guardianx/contracts';
import { checkJsonShape, OutboundError, type OutboundAnswer } from '@guardianx/platform';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Collection } from './collection';
import { advance, startOver, type Cursor, type Position } from './cursor';
import { inspectLog } from './inspect-log';
import { readPage } from './read-page';
import { credentialsOf, linkWithoutToken, pageUrl, urlWithToken } from './source-request';

const pagesPerPoll = 100;
/** How servers say that a cursor has expired. */
const staleCursor = [400, 404, 410];

/** Fetches pages until the server has no more. */
export async function poll(collection: Collection): Promise<void> {
  const { settings, token, outbound, signal } = collection;
  const request = {
    headers: { accept: 'application/json, application/x-ndjson, */*;q=0.5' },
    credentials: credentialsOf(settings, token),
    signal,
  };
  let cursor = await collection.loadCursor();
  for (let pages = 0, goesOn = true; goesOn && pages < pagesPerPoll; pages++) {
    const answer = await outbound
      .get(pageUrl(settings, cursor, token), request)
      .catch(async (error: unknown) => {
        const isStale =
          error instanceof OutboundError && staleCursor.includes(error.answer.status ?? 0);
        if (isStale && cursor.position) await collection.saveCursor(startOver(cursor));
        throw error;
      });
    ({ cursor, goesOn } = await takePage(collection, cursor, answer));
    await collection.report(null);
  }
}

/** Stores a page's new logs, and only then moves the cursor past them. */
export async function takePage(
  collection: Collection,
  before: Cursor,
  answer: OutboundAnswer,
): Promise<{ cursor: Cursor; goesOn: boolean }> {
  const { settings } = collection;
  const bytes = await answer.bytes(limits.collectedBytes);
  if (answer.header('content-type')?.includes('json')) checkJsonShape(bytes, 'The answer');
  const skipped: string[] = [];
  const page = await readPage(bytes, answer.header('link'), settings, (_line, reason) =>
    skipped.push(reason),
  );
  if (page.logs.length > limits.logsPerRequest) {
    throw new Error(`The answer has over ${limits.logsPerRequest} logs. Ask for smaller pages`);
  }

  const receivedAt = Date.now();
  const logs = [];
  for (const portion of portionsOf(page.logs, () => 1, 1000)) {
    logs.push(...portion.map((log) => inspectLog(log, settings, receivedAt)));
    await yieldToOthers();
  }
  const next = page.next && resolve(collection, page.next, answer.url);
  const { fresh, cursor, goesOn } = advance(before, { ...page, logs, next }, settings.drains);

  await collection.store({
    receivedAt,
    logs: fresh.map(({ log, key }) =>
      settings.drains ? log : { ...log, wrapper: { identity: `${before.round}/${key}` } },
    ),
  });
  const hasChanged = fresh.length > 0 || !isDeepStrictEqual(cursor.position, before.position);
  if (hasChanged) await collection.saveCursor(cursor);
  // A page that comes again unchanged has had its faults counted.
  if (skipped[0] && (hasChanged || logs.length === 0))
    collection.drop('rejected', skipped.length, skipped[0]);
  return { cursor, goesOn };
}

function resolve({ settings, token }: Collection, next: Position, base: URL): Position {
  if (!('link' in next)) return next;
  const link = URL.parse(next.link, base.href);
  if (link?.origin !== urlWithToken(settings.url).origin) {
    throw new Error(
      `The next page is on another server, ${link?.origin ?? 'with no valid URL'}, which is not followed`,
    );
  }
  return { link: linkWithoutToken(settings, link.href, token) };
}
