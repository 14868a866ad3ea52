import { routes } from '@guardianx/contracts';
import type { Instance } from '@guardianx/testing';
import { deepStrictEqual } from 'node:assert';
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { watchDashboard } from './dashboard';
import { sendAll } from './load';
import { whole, type Results } from './report';
import { meter, usageOf } from './usage';
import { lastAttacker, makeWorkload } from './workload';

export interface Settings {
  events: number;
  batch: number;
  senders: number;
}

const patienceMs = 120_000;

/** Waits until every event is searchable and the last attack has its alert. */
async function finish(app: Instance, events: number, from: string): Promise<void> {
  let best = 0;
  let deadline = performance.now() + patienceMs;
  for (;;) {
    const { total } = await app.call(routes.listEvents, {
      query: { from, pageSize: 1, ownSignIns: false },
    });
    if (total >= events) {
      const { alerts } = await app.call(routes.listAlerts, { query: { search: lastAttacker } });
      if (alerts.length > 0) return;
    }
    if (total > best) [best, deadline] = [total, performance.now() + patienceMs];
    if (performance.now() > deadline) {
      throw new Error(`Stalled with ${whole(total)} of ${whole(events)} events and no last alert`);
    }
    // Asking costs the product time, so it is asked often only near the end.
    await sleep(events - total > 50_000 ? 1000 : 250);
  }
}

export async function measure(app: Instance, settings: Settings): Promise<Results> {
  const { events, batch, senders } = settings;
  const end = Date.now();
  const from = new Date(end - 24 * 3600 * 1000 - 60_000).toISOString();
  console.error(`Making ${whole(events)} events`);
  const { bodies, lastBody, countBySource } = makeWorkload(events, batch, end);
  const { token } = await app.call(routes.createApiKey, { body: { name: 'benchmark' } });
  const pids = app.pids();

  console.error('Sending');
  const [loadBefore = 0] = loadavg();
  const readMeter = meter({ ...pids, supervisor: Number(app.run.child.pid) });
  const generatorBefore = usageOf(process.pid).cpuSeconds;
  const began = performance.now();
  const stopWatching = watchDashboard(app, from);
  await sendAll(app.url, token, bodies, senders);
  await sendAll(app.url, token, [lastBody], 1);
  const acceptedSeconds = (performance.now() - began) / 1000;
  console.error('All accepted; waiting for the pipeline');
  await finish(app, events, from);
  const seconds = (performance.now() - began) / 1000;

  deepStrictEqual(app.pids(), pids, 'A process was restarted during the run');
  const processes = readMeter();
  const generatorCpuSeconds = usageOf(process.pid).cpuSeconds - generatorBefore;
  const latencies = await stopWatching();

  const { sources } = await app.call(routes.summariseEvents, {
    query: { from, ownSignIns: false },
  });
  deepStrictEqual(
    Object.fromEntries(sources.map(({ source, count }) => [source, count])),
    countBySource,
  );
  return {
    events,
    bytes: bodies.reduce((sum, body) => sum + body.length, lastBody.length),
    alerts: (await app.call(routes.listAlerts)).total,
    acceptedSeconds,
    seconds,
    processes,
    generatorCpuSeconds,
    latencies,
    loadBefore,
  };
}
