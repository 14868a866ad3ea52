import { backoffMs, kindOfError, longestRetryAfterMs } from '@guardianx/collection';
import { messageOf, pause } from '@guardianx/messaging';
import { OutboundError } from '@guardianx/platform';
import type { Collection } from './collection';
import { poll } from './poll';
import { stream } from './stream';

/** A connection that lasted this long was a good one, even if it brought nothing. */
const steadyMs = 30_000;

/** Polls or streams until the run is stopped, whatever fails in between. */
export async function collect(collection: Collection): Promise<void> {
  const { settings, signal } = collection;
  const isStopped = () => signal.aborted;
  let failures = 0;
  while (!isStopped()) {
    const [startedAt, storedBefore] = [Date.now(), collection.stored];
    let askedMs: number | undefined;
    try {
      await (collection.isPolled ? poll(collection) : stream(collection));
      if (collection.isPolled) {
        failures = 0;
        await pause(Math.max(0, startedAt + settings.pollingInterval - Date.now()), signal);
        continue;
      }
    } catch (error) {
      if (isStopped()) return;
      if (error instanceof OutboundError) askedMs = error.answer.retryAfterMs;
      // If MongoDB is the problem, there is nowhere to say so.
      await collection.report(messageOf(error), kindOfError(error)).catch(() => undefined);
    }
    const wasSteady = !collection.isPolled && Date.now() - startedAt > steadyMs;
    if (wasSteady || collection.stored > storedBefore) failures = 0;
    await pause(
      Math.max(backoffMs(failures++), Math.min(askedMs ?? collection.retryMs, longestRetryAfterMs)),
      signal,
    );
  }
}
