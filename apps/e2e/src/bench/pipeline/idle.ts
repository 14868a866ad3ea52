import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CleanUp } from '../clean-up';
import { costOf } from '../cost';
import { machine, row, whole } from '../report';
import { proportionalMiBOf, residentMiBOf } from '../usage';
import { pidsOf, startPlainInstance } from './rig';

/** Starting leaves garbage and compiling behind, which take a minute to clear. */
const [settleMs, watchMs] = [90_000, 120_000];
const servers = ['kafka', 'mongodb'];
const megabytesPerMiB = 1.048576;

/** A new installation that nobody uses. */
export async function measureIdle(cleanUp: CleanUp): Promise<void> {
  const [loadBefore = 0] = loadavg();
  const pids = pidsOf(await startPlainInstance(cleanUp));
  await sleep(settleMs);
  const { seconds, processes } = await costOf(pids, () => sleep(watchMs));

  const uses = processes.map(([name, { cpuSeconds }]) => ({
    name,
    percent: (cpuSeconds / seconds) * 100,
    resident: residentMiBOf(Number(pids[name])) * megabytesPerMiB,
    proportional: proportionalMiBOf(Number(pids[name])) * megabytesPerMiB,
  }));
  const print = (name: string, some: typeof uses) => {
    const sum = (key: 'percent' | 'resident' | 'proportional') =>
      some.reduce((total, use) => total + use[key], 0);
    console.log(
      row(name, sum('percent').toFixed(2), whole(sum('resident')), whole(sum('proportional'))),
    );
  };
  console.log(`\n${machine(loadBefore)}\n\n${row('Idle', '% of a core', 'RSS, MB', 'PSS, MB')}`);
  for (const use of uses) print(use.name, [use]);
  const ours = uses.filter(({ name }) => !servers.includes(name));
  print('All but Kafka and MongoDB', ours);
}
