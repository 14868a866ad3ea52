import { pause } from '@guardianx/messaging';
import type { Stream } from '../connector';
import { backoffMs } from '../retry';
import type { IntegrationRecord } from './integration-record';
import { reportFailure } from './report-failure';
import { StreamSync, type Stores } from './stream-sync';

export interface Run {
  record: IntegrationRecord;
  stores: Stores;
  /** How often a sync has been asked for, as of now. */
  syncRequests: () => number;
  signal: AbortSignal;
}

async function syncOnce({ record, stores, signal }: Run, stream: Stream): Promise<void> {
  const { _id: id, revision, settings } = record;
  const { state, cursor } = await stores.states.load(id, stream.id);
  // It is stored, so that neither a restart nor "sync now" cuts short what the service asked for.
  await pause(Math.max(0, (state.retryAt?.getTime() ?? 0) - Date.now()), signal);
  signal.throwIfAborted();
  await stream.sync(new StreamSync(stores, { id, name: settings.name }, stream.id, cursor, signal));
  const news = { revision, problem: null, retryAt: null, failingSince: null, lastSync: new Date() };
  await stores.states.report(id, stream.id, news);
}

/** Syncs a stream at its interval until the run is stopped, whatever fails in between. */
export async function keepSyncing(run: Run, stream: Stream): Promise<void> {
  const isStopped = () => run.signal.aborted;
  const intervalMs = run.record.settings.pollingInterval * 1000;
  let failures = 0;
  while (!isStopped()) {
    const requests = run.syncRequests();
    let dueAt = Date.now() + intervalMs;
    try {
      await syncOnce(run, stream);
      failures = 0;
    } catch (error) {
      if (isStopped()) return;
      await reportFailure(run.stores, run.record, stream, error);
      dueAt = Date.now() + backoffMs(failures++, intervalMs);
    }
    while (!isStopped() && Date.now() < dueAt && run.syncRequests() === requests)
      await pause(Math.min(1000, dueAt - Date.now()), run.signal);
  }
}
