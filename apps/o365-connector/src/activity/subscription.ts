import { dayMs, IntegrationError, minuteMs, problemOf, type Sync } from '@guardianx/collection';
import { hasCode } from '../tenant/refusals';
import type { ActivityFeed } from './activity-feed';

const betweenStartsMs = 15 * minuteMs;
/** MongoDB takes up to a minute to forget a start. */
const afterRefusalMs = betweenStartsMs + 2 * minuteMs;
const alreadyEnabled = 'AF20024';

/** Starts a subscription that is not running, but never twice in 15 minutes, restarts included. */
export async function ensureSubscribed(feed: ActivityFeed, sync: Sync): Promise<void> {
  if (await feed.isSubscribed(sync.signal)) return;
  const start = await sync.unseen([{ identity: `start/${feed.contentType}` }]);
  if (start.length === 0) return;

  await sync.remember(start, betweenStartsMs / dayMs);
  try {
    await feed.subscribe(sync.signal);
  } catch (error) {
    if (hasCode(error, alreadyEnabled)) return;
    // An earlier attempt could only replace the cause with "there is no subscription".
    const { kind, message } = problemOf(error);
    throw new IntegrationError(kind, message, { retryAfterMs: afterRefusalMs });
  }
}
