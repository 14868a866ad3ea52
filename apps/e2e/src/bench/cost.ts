import { routes } from '@guardianx/contracts';
import type { Instance } from '@guardianx/testing';
import { setTimeout as sleep } from 'node:timers/promises';
import { meter, wantedMsOf, type Usage } from './usage';

const patienceMs = 900_000;

export interface Cost {
  seconds: number;
  processes: [string, Usage][];
}

export async function costOf(
  pids: Record<string, number>,
  work: () => Promise<unknown>,
): Promise<Cost> {
  const [read, began] = [meter(pids), performance.now()];
  await work();
  return { seconds: (performance.now() - began) / 1000, processes: read() };
}

/** In seconds, of one process or of all. */
export const cpuOf = (costs: Cost[], part?: string): number =>
  costs
    .flatMap(({ processes }) => processes.filter(([name]) => name === (part ?? name)))
    .reduce((sum, [, { cpuSeconds }]) => sum + cpuSeconds, 0);

/** Waits until no stage lags. Asking costs the product time, so it is asked only once its pipeline is quiet. */
export async function caughtUp(app: Instance): Promise<void> {
  const { storage = NaN, detection = NaN } = app.pids();
  for (const deadline = performance.now() + patienceMs; performance.now() < deadline;) {
    const before = wantedMsOf(storage) + wantedMsOf(detection);
    await sleep(250);
    if (wantedMsOf(storage) + wantedMsOf(detection) - before > 60) continue;
    const { stages } = await app.call(routes.getSystemHealth);
    if (stages.every(({ lag }) => lag === 0)) return;
    await sleep(250);
  }
  throw new Error('The pipeline has stalled');
}
