import { markFields, portionsOf, routes } from '@guardianx/contracts';
import { createInstance, eventually, uploadList, type Instance } from '@guardianx/testing';
import { strictEqual } from 'node:assert';
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CleanUp } from '../clean-up';
import { caughtUp, costOf, cpuOf, type Cost } from '../cost';
import { sendAll, type Settings } from '../load';
import { machine, row, whole } from '../report';
import { usageOf, type Usage } from '../usage';
import { dayMs, makeWorkload } from '../workload';
import { indicatorList, sightedAddresses } from './indicator-list';

const indicators = 1_000_000;
const turns = 10;
const patienceMs = 900_000;

/** Uploads a list, and waits for the end of its hunt, by when every stage has it. */
async function add(app: Instance, name: string, list: string): Promise<void> {
  const latest = async () => (await app.call(routes.listIndicatorHunts)).hunts[0];
  const before = await latest();
  await uploadList(app, { name }, list);
  await eventually(async () => {
    await sleep(1000);
    const hunt = await latest();
    strictEqual(hunt?.id !== before?.id && hunt?.state, 'done');
  }, patienceMs);
}

function peaksOf(app: Instance): Record<string, number> {
  return Object.fromEntries(
    Object.entries(app.pids()).map(([name, pid]) => [name, usageOf(pid).peakMiB]),
  );
}

/** Two instances take the same events in turns, so that the machine's changing speed falls on both. */
async function takeTurns(
  apps: Instance[],
  { events, batch, senders }: Settings,
): Promise<Cost[][]> {
  const { bodies, lastBody } = makeWorkload({ events, batch }, Date.now());
  const sides = [];
  for (const app of apps) {
    const { token } = await app.call(routes.createApiKey, { body: { name: 'benchmark' } });
    sides.push({ app, token, costs: [] as Cost[] });
  }
  const portions = [...portionsOf([...bodies, lastBody], () => 1, (bodies.length + 1) / turns)];
  for (const [turn, portion] of portions.entries()) {
    console.error(`Turn ${turn + 1} of ${portions.length}`);
    for (const { app, token, costs } of turn % 2 === 0 ? sides : sides.toReversed()) {
      const send = () => sendAll(app.url, token, portion, senders).then(() => caughtUp(app));
      costs.push(await costOf(app.pids(), send));
    }
  }
  return sides.map(({ costs }) => costs);
}

/** The CPU time and memory that the process with the index has used by the time that it is ready. */
async function restarted(app: Instance): Promise<Usage & { seconds: number }> {
  await app.stop();
  const began = performance.now();
  await app.start();
  return { seconds: (performance.now() - began) / 1000, ...usageOf(Number(app.pids().storage)) };
}

function compare(label: string, [none = NaN, million = NaN]: number[], digits = 0): void {
  const cells = [none, million, million - none].map((value) => value.toFixed(digits));
  console.log(row(label, ...cells, (million / none).toFixed(3)));
}

export async function measureIndicators(
  settings: Settings & { sighted: number },
  cleanUp: CleanUp,
): Promise<void> {
  const [loadBefore = 0] = loadavg();
  const plain = await createInstance({ ownServers: true });
  const loaded = await createInstance({ ownServers: true });
  const apps = [plain, loaded];
  for (const app of apps) {
    cleanUp.add(() => app.dispose());
    await app.start();
  }
  const list = indicatorList(indicators, settings.sighted);
  console.error(`Loading ${whole(indicators)} indicators`);
  const loading = await costOf(loaded.pids(), () => add(loaded, 'Benchmark', list));
  const peaksOnceLoaded = apps.map(peaksOf);
  const costs = await takeTurns(apps, settings);
  const peaks = apps.map(peaksOf);

  const { events } = settings;
  const from = new Date(Date.now() - 2 * dayMs).toISOString();
  const count = async (app: Instance, q = '') =>
    (await app.call(routes.listEvents, { query: { q, from, ownSignIns: false } })).total;
  for (const app of apps) strictEqual(await count(app), events);
  const marked = await count(loaded, `${markFields.name}:*`);

  const parts = Object.keys(plain.pids());
  const secondsOf = (some: Cost[]) => some.reduce((sum, { seconds }) => sum + seconds, 0);
  const spent = (cost: Cost) => `${whole(cost.seconds)} s, and ${whole(cpuOf([cost]))} CPU-seconds`;
  console.log(`\n${machine(loadBefore)}`);
  console.log(`${whole(events)} events, of which ${whole(marked)} hold an indicator`);
  console.log(`From upload to matching: ${spent(loading)}\n`);
  console.log(row('Indicators', 'none', 'a million', 'more', 'ratio'));
  compare(
    'Events a second',
    costs.map((some) => events / secondsOf(some)),
  );
  compare(
    'Events per CPU-second',
    costs.map((some) => events / cpuOf(some)),
  );
  for (const part of parts)
    compare(
      `${part}: µs an event`,
      costs.map((some) => (cpuOf(some, part) / events) * 1e6),
      1,
    );
  for (const part of parts) {
    compare(
      `${part}: peak MiB, once loaded`,
      peaksOnceLoaded.map((peak) => peak[part] ?? NaN),
    );
    compare(
      `${part}: peak MiB, with events`,
      peaks.map((peak) => peak[part] ?? NaN),
    );
  }

  const more = sightedAddresses(1000, 100).join('\n');
  const hunting = await costOf(loaded.pids(), () => add(loaded, 'Later', more));
  const starts = [await restarted(plain), await restarted(loaded)];

  compare(
    'Start: seconds until ready',
    starts.map(({ seconds }) => seconds),
    1,
  );
  compare(
    'Start: CPU-seconds of storage',
    starts.map(({ cpuSeconds }) => cpuSeconds),
    1,
  );
  compare(
    'Start: MiB of storage',
    starts.map(({ peakMiB }) => peakMiB),
  );
  console.log(`\nA hunt through the events: ${spent(hunting)}`);
}
