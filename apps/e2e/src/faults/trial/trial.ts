import { routes } from '@guardianx/contracts';
import { eventually } from '@guardianx/testing';
import { deepStrictEqual, ok } from 'node:assert';
import { patienceMs, type Cluster, type ClusterPlan } from '../cluster/cluster';
import { caughtUp, watchMemory } from '../cluster/observe';
import { numbersOf } from './numbered-traffic';
import { outcomes, type Outcome } from './outcome';
import { Shipper } from './shipper';
import { judge } from './verdict';

export interface Scene {
  cluster: Cluster;
  shipper: Shipper;
  /** Waits until new batches, enough to reach every partition, have passed every stage. */
  flows: () => Promise<void>;
}

export interface FaultCase {
  name: string;
  /** Cases with the same plan share a cluster. */
  plan: ClusterPlan;
  /** The processes that it kills. No other may be restarted. */
  victims?: string[];
  /** Causes the fault, throws unless it has really happened, and says what it saw. */
  disturb: (scene: Scene) => Promise<string>;
  /** What is checked besides the verdict. */
  check?: (cluster: Cluster, outcome: Outcome) => Promise<void>;
}

export interface TrialReport {
  seen: string;
  events: number;
  alerts: number;
  peakMiB: number;
}

/** Enough for some groups to alert. */
const batchesBeforeFault = 15;
let trials = 0;

async function acknowledges(shipper: Shipper, batches: number): Promise<void> {
  const goal = shipper.acknowledged.size + batches;
  await eventually(() => ok(shipper.acknowledged.size >= goal, 'Intake has stopped'), patienceMs);
}

async function isHealthy({ api }: Cluster): Promise<void> {
  await eventually(async () => {
    const health = await api.call(routes.getSystemHealth);
    ok(health.healthy, `The system is not healthy: ${JSON.stringify(health)}`);
  }, patienceMs);
}

function restartedSince(before: ReturnType<Cluster['processes']>, cluster: Cluster): string[] {
  const now = cluster.processes();
  return [...before].flatMap(([name, { pid }]) => (now.get(name)?.pid === pid ? [] : name)).sort();
}

/** Disturbs steady traffic, sends what was acknowledged again in peace, and throws unless both agree. */
export async function runTrial(
  cluster: Cluster,
  ruleId: string,
  fault: FaultCase,
): Promise<TrialReport> {
  const shipper = new Shipper(cluster, `run-${++trials}-disturbed`);
  const control = new Shipper(cluster, `run-${trials}-calm`);
  const flows = async () => {
    await acknowledges(shipper, 6);
    await caughtUp(cluster);
  };
  const before = cluster.processes();
  const stopWatching = watchMemory(cluster);

  try {
    shipper.startSteadily();
    await acknowledges(shipper, batchesBeforeFault);
    const seen = await fault.disturb({ cluster, shipper, flows });
    await flows();
    await shipper.finish();
    await isHealthy(cluster);

    const batches = [...shipper.acknowledged].sort((a, b) => a.index - b.index);
    await control.deliverAll(batches);
    await caughtUp(cluster);
    const peaks = stopWatching();
    const outcomeOf = await outcomes(cluster.api, ruleId);
    const disturbed = await outcomeOf(shipper.source);
    const undisturbed = await outcomeOf(control.source);
    const acknowledged = batches.flatMap(numbersOf);

    const problems = [
      ...judge({ acknowledged, disturbed, undisturbed, peaks }),
      ...shipper.badAnswers,
      ...control.badAnswers,
    ];
    ok(problems.length === 0, problems.join('\n'));
    deepStrictEqual(restartedSince(before, cluster), fault.victims?.toSorted() ?? []);
    await fault.check?.(cluster, disturbed);
    return {
      seen,
      events: acknowledged.length,
      alerts: disturbed.alerts.length,
      peakMiB: Math.max(...peaks.values()),
    };
  } finally {
    stopWatching();
    shipper.abandon();
    control.abandon();
  }
}

/** Starts a clock. The result gives the time since, for a report. */
export function stopwatch(): () => string {
  const began = performance.now();
  return () => `${Math.round((performance.now() - began) / 1000)} s`;
}
