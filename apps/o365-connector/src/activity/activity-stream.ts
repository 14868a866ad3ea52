import {
  hourMs,
  IntegrationError,
  problemOf,
  type Stream,
  type Sync,
  type TimeWindow,
} from '@guardianx/collection';
import { OutboundError } from '@guardianx/platform';
import { z } from 'zod';
import { readKeptWindows } from '../tenant/kept-windows';
import { identify, storePage, type RecordKind } from '../tenant/records';
import { hasCode } from '../tenant/refusals';
import type { ActivityFeed } from './activity-feed';
import { ensureSubscribed } from './subscription';

const keptDays = 7;
const notSubscribed = ['AF20022', 'AF20023'];
const blobIsGone = ['AF20050', 'AF20051'];

/** Shared by the content types, since one record can come in two of them. */
const activity: RecordKind = {
  name: 'activity',
  keptDays,
  keyOf: ({ Id, Operation, ObjectId }) => [Id, Operation, ObjectId],
};

const blobSchema = z.object({ contentId: z.string(), contentUri: z.url() });

/** A pause or a refused token would meet every other blob too. */
const isAboutOneBlob = (error: unknown): error is OutboundError =>
  error instanceof OutboundError &&
  error.answer.retryAfterMs === undefined &&
  error.answer.status !== 401;

/** Gives the records, or why they can never be read, or a failure that may pass. */
async function download(feed: ActivityFeed, uri: string | undefined, signal: AbortSignal) {
  if (uri === undefined) return 'A blob is listed with no id or link';
  try {
    const items = await feed.download(uri, signal);
    return Array.isArray(items) ? (items as unknown[]) : 'A blob is not a list of records';
  } catch (error) {
    if (signal.aborted || !isAboutOneBlob(error)) throw error;
    const { kind, message } = problemOf(error);
    if (hasCode(error, ...blobIsGone)) return `A blob is gone. ${message}`;
    return new IntegrationError(
      kind,
      `One or more blobs cannot be read, and will be tried again: ${message}`,
    );
  }
}

/** Gives the failure of a blob that is to be tried again. */
async function storeWindow(feed: ActivityFeed, sync: Sync, window: TimeWindow) {
  // All are listed before any is read, or the window's start might age out between its pages.
  const listed = (await feed.blobs(window, sync.signal)).map((item) => {
    const blob = blobSchema.safeParse(item).data;
    return { identity: `blob/${blob?.contentId ?? JSON.stringify(item)}`, uri: blob?.contentUri };
  });
  let failure: Error | undefined;
  for (const { identity, uri } of await sync.unseen(listed)) {
    const content = await download(feed, uri, sync.signal);
    if (content instanceof Error) {
      failure ??= content;
      continue;
    }
    if (typeof content === 'string') await sync.skipOnce([{ identity, reason: content }]);
    else await storePage(sync, identify(activity, content), window.backfill);
    await sync.remember([{ identity }]);
  }
  return failure;
}

export const activityStream = (feed: ActivityFeed): Pick<Stream, 'check' | 'sync'> => ({
  async check(signal) {
    const lastHour = { from: new Date(Date.now() - hourMs), to: new Date() };
    await feed.blobs(lastHour, signal).catch((error: unknown) => {
      // The first sync starts the subscription.
      if (!hasCode(error, ...notSubscribed)) throw error;
    });
  },

  async sync(sync) {
    await ensureSubscribed(feed, sync);
    await readKeptWindows(sync, keptDays, (window) => storeWindow(feed, sync, window));
  },
});
