import { groupBy, messageOf } from '@guardianx/contracts';
import { workspaceRoot } from '@guardianx/testing';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import type { CleanUp } from '../bench/clean-up';
import { whole } from '../bench/report';
import { Cluster, type ClusterPlan } from './cluster/cluster';
import { watchTraffic } from './trial/outcome';
import { runTrial, stopwatch, type FaultCase } from './trial/trial';

async function prepare(plan: ClusterPlan, cleanUp: CleanUp) {
  const processes = Object.keys(plan.layout).length;
  console.log(`Starting ${processes} processes, MongoDB and ${plan.brokers} of Kafka`);
  const cluster = await Cluster.start(plan, cleanUp);
  return { cluster, ruleId: await watchTraffic(cluster.api) };
}

async function keepLogs({ supervisor }: Cluster, name: string): Promise<string> {
  const folder = join(workspaceRoot, 'test-results', 'faults', name.replace(/\W+/g, '-'));
  await cp(join(supervisor.dataDir, 'logs'), folder, { recursive: true });
  return folder;
}

/** Prints how each case went, and gives the number that failed. */
export async function runCases(cases: FaultCase[], cleanUp: CleanUp): Promise<number> {
  let failed = 0;
  for (const [plan, sharing] of groupBy(cases, ({ plan }) => plan)) {
    let stage: Awaited<ReturnType<typeof prepare>> | undefined;
    for (const fault of sharing) {
      const { cluster, ruleId } = (stage ??= await prepare(plan, cleanUp));
      const elapsed = stopwatch();
      try {
        const { seen, events, alerts, peakMiB } = await runTrial(cluster, ruleId, fault);
        const totals = `${whole(events)} events, ${alerts} alerts, at most ${whole(peakMiB)} MiB`;
        console.log(`✓ ${fault.name} (${elapsed()}): ${totals}\n    ${seen}`);
      } catch (error) {
        failed++;
        console.log(`✗ ${fault.name} (${elapsed()})\n${messageOf(error).replace(/^/gm, '    ')}`);
        console.log(`    The logs are in ${await keepLogs(cluster, fault.name)}`);
        // What it has left behind must not fail the next case.
        await cleanUp.run();
        stage = undefined;
      }
    }
    await cleanUp.run();
  }
  return failed;
}
