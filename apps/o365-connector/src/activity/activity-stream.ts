import { hourMs, type Stream, type Sync, type TimeWindow } from '@guardianx/collection';
import { z } from 'zod';
import { readKeptWindows } from '../tenant/kept-windows';
import { identify, skipOnce, storePage, type RecordKind } from '../tenant/records';
import { hasCode } from '../tenant/refusals';
import type { ActivityFeed } from './activity-feed';
import { ensureSubscribed } from './subscription';

const keptDays = 7;
const notSubscribed = ['AF20022', 'AF20023'];
const blobIsGone = ['AF20050', 'AF20051'];

/** Shared by the content types, since one record can come in two of them. */
const activity: RecordKind = {
  name: 'activity',
  keyOf: ({ Id, Operation, ObjectId }) => [Id, Operation, ObjectId],
};

const blobSchema = z.object({ contentId: z.string(), contentUri: z.url() });

/** Gives the reason why a blob can never be read, if there is one. */
async function storeBlob(feed: ActivityFeed, sync: Sync, uri: string, backfill: boolean) {
  try {
    const items = await feed.download(uri, sync.signal);
    if (!Array.isArray(items)) return 'A blob is not a list of records';
    await storePage(sync, identify(activity, items), backfill);
    return undefined;
  } catch (error) {
    if (hasCode(error, ...blobIsGone)) return `A blob is gone. ${error.message}`;
    throw error;
  }
}

async function storeWindow(feed: ActivityFeed, sync: Sync, window: TimeWindow): Promise<void> {
  // All are listed before any is read, or the window's start might age out between its pages.
  const listed = (await feed.blobs(window, sync.signal)).map((item) => {
    const blob = blobSchema.safeParse(item).data;
    return { identity: `blob/${blob?.contentId ?? JSON.stringify(item)}`, uri: blob?.contentUri };
  });
  for (const blob of await sync.unseen(listed)) {
    const reason = blob.uri
      ? await storeBlob(feed, sync, blob.uri, window.backfill)
      : 'A blob is listed with no id or link';
    await (reason ? skipOnce(sync, [blob], reason) : sync.remember([blob]));
  }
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
