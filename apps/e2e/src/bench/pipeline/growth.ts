import { loadavg } from 'node:os';
import type { CleanUp } from '../clean-up';
import { cpuOf } from '../cost';
import { machine, row, whole } from '../report';
import { dayMs, makeWorkload } from '../workload';
import { pidsOf, Rig, warmUpFor, type RigSettings } from './rig';

const days = 10;

/** One installation takes day after day of events, with nothing deleted and no restart. */
export async function measureGrowth(settings: RigSettings, cleanUp: CleanUp): Promise<void> {
  const [loadBefore = 0] = loadavg();
  const rig = await Rig.start(settings, cleanUp);
  await rig.take(warmUpFor(settings));
  const parts = Object.keys(pidsOf(rig.app));
  console.log(`\n${machine(loadBefore)}\n\n${row('µs an event', 'all', ...parts, 'peak MiB')}`);

  const start = Date.now() - days * dayMs;
  const costs: number[] = [];
  for (let day = 1; day <= days; day++) {
    const cost = await rig.take(makeWorkload({ ...settings, seed: day }, start + day * dayMs));
    const perEvent = (part?: string) => (cpuOf([cost], part) / settings.events) * 1e6;
    const peak = cost.processes.reduce((sum, [, { peakMiB }]) => sum + peakMiB, 0);
    const cells = [undefined, ...parts].map((part) => perEvent(part).toFixed(1));
    console.log(row(`Up to ${whole(day * settings.events)}`, ...cells, whole(peak)));
    costs.push(perEvent());
  }
  console.log(`\nLast against first: ${(Number(costs.at(-1)) / Number(costs[0])).toFixed(2)}`);
}
