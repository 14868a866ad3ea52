import { routes, type RawBatch } from '@guardianx/contracts';
import { strictEqual } from 'node:assert';
import { randomBytes } from 'node:crypto';
import { loadavg } from 'node:os';
import type { CleanUp } from '../clean-up';
import { costOf, cpuOf, type Cost } from '../cost';
import { machine, row, whole } from '../report';
import { storeFolder } from '../search/folders';
import { OpenSearch } from '../search/opensearch';
import { makeWorkload, type Mix, type Workload } from '../workload';
import { Rig, warmUpFor, type RigSettings } from './rig';

type Settings = RigSettings & { mix: Mix; peer: boolean };

function* batchesOf({ bodies, lastBody }: Workload): Generator<RawBatch> {
  for (const body of [...bodies, lastBody]) {
    const sent = JSON.parse(body.toString()) as Omit<RawBatch, 'id' | 'receivedAt'>;
    yield { ...sent, id: randomBytes(12).toString('hex'), receivedAt: Date.now() };
  }
}

/** It is handed finished events: the parsing, here, is not counted against it. */
async function costForPeer(warmUp: Workload, workload: Workload, events: number, cleanUp: CleanUp) {
  const folder = await storeFolder('opensearch', { dataDir: undefined, cleanUp });
  const index = await OpenSearch.empty(folder.path, cleanUp);
  await index.add(batchesOf(warmUp));
  const before = await index.count({ match_all: {} });
  const cost = await costOf({ OpenSearch: index.pid }, () => index.add(batchesOf(workload)));
  strictEqual((await index.count({ match_all: {} })) - before, events);
  return cost;
}

function printProcesses(events: number, costs: Cost[]): void {
  console.log(`\n${row('Process', 'CPU s', 'µs/event', 'peak MiB')}`);
  for (const [name, { cpuSeconds, peakMiB }] of costs.flatMap(({ processes }) => processes)) {
    const perEvent = (cpuSeconds / events) * 1e6;
    console.log(row(name, cpuSeconds.toFixed(1), perEvent.toFixed(1), whole(peakMiB)));
  }
}

/** The whole pipeline, and OpenSearch doing nothing but indexing, one after the other on the same events. */
export async function compareThroughput(settings: Settings, cleanUp: CleanUp): Promise<void> {
  const { events, mix, peer } = settings;
  const [loadBefore = 0] = loadavg();
  console.error(`Making ${whole(events)} events`);
  const [warmUp, workload] = [warmUpFor(settings), makeWorkload(settings, Date.now())];
  const bytes = workload.bodies.reduce((sum, body) => sum + body.length, 0);

  const theirs = peer ? await costForPeer(warmUp, workload, events, cleanUp) : undefined;
  await cleanUp.run();

  const rig = await Rig.start(settings, cleanUp);
  const countAlerts = async () => (await rig.app.call(routes.listAlerts)).total;
  await rig.take(warmUp);
  const alertsBefore = await countAlerts();
  console.error('Sending');
  const ours = await rig.take(workload);
  const alerts = (await countAlerts()) - alertsBefore;

  const rates = (name: string, cost: Cost) =>
    row(name, whole(events / cost.seconds), whole(events / cpuOf([cost])));
  console.log(`\n${machine(loadBefore)}`);
  console.log(
    `${whole(events)} ${mix} events of ${whole(bytes / events)} bytes on average, all stored; ${whole(alerts)} alerts\n`,
  );
  console.log(row('Events', 'a second', 'a CPU-second'));
  console.log(rates('GuardianX', ours));
  if (theirs) {
    console.log(rates('OpenSearch', theirs));
    const ratios = [theirs.seconds / ours.seconds, cpuOf([theirs]) / cpuOf([ours])];
    console.log(row('Ratio', ...ratios.map((ratio) => ratio.toFixed(2))));
  }
  printProcesses(events, theirs ? [ours, theirs] : [ours]);
}
