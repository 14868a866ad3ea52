import { limits, portionsOf } from '@guardianx/contracts';
import { checkJsonShape, OutboundError, type OutboundAnswer } from '@guardianx/platform';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { advance, type Step } from './advance';
import type { Collection } from './collection';
import { digestOf, startOver, type Cursor, type Position } from './cursor';
import { inspectLog } from './inspect-log';
import { readPage, type PageContent } from './read-page';
import { credentialsOf, linkWithoutToken, pageUrl, urlWithToken } from './source-request';

const pagesPerPoll = 100;

/** How servers say that a cursor has expired. */
export const isStaleCursor = (error: unknown): boolean =>
  error instanceof OutboundError && [400, 404, 410].includes(error.answer.status ?? 0);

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
        if (cursor.position && isStaleCursor(error)) await collection.saveCursor(startOver(cursor));
        throw error;
      });
    const bytes = await answer.bytes(limits.collectedBytes);
    ({ cursor, goesOn } = await takePage(collection, cursor, answer, bytes));
  }
}

/** Stores a page's new logs, and only then moves the cursor past them. */
export async function takePage(
  collection: Collection,
  before: Cursor,
  answer: OutboundAnswer,
  bytes: Buffer,
): Promise<Step<unknown>> {
  const { settings } = collection;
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
  const step = advance(before, { logs, next, hasMore: page.hasMore ?? true }, settings, receivedAt);
  const { fresh, cursor } = step;

  await collection.store({
    receivedAt,
    logs: fresh.map(({ log, identity }) =>
      settings.drains ? log : { ...log, wrapper: { identity } },
    ),
  });
  if (fresh.length > 0 || placeOf(cursor) !== placeOf(before)) await collection.saveCursor(cursor);
  // A page that comes again unchanged has had its faults counted.
  if (skipped[0] && (fresh.length > 0 || logs.length === 0))
    collection.drop('rejected', skipped.length, skipped[0]);
  await collection.report(pagingProblem(collection, page, step));
  return step;
}

const placeOf = ({ position, isComplete, since }: Cursor) => digestOf(position, isComplete, since);

/** The first page is being stored, so nothing else would show that the others are not. */
function pagingProblem(
  { settings }: Collection,
  { next, hasMore }: PageContent,
  { isIgnored }: Step<unknown>,
): string | null {
  if (isIgnored) return 'The server ignores the cursor that it is sent. Name its cursor parameter';
  const isStuck = hasMore && !next && !settings.sinceParameter && !settings.drains;
  return isStuck
    ? 'The server has more logs, but no way to them was found. Name its cursor field'
    : null;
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
