import { routes, topics, type Topic } from '@guardianx/contracts';
import { drain } from '@guardianx/messaging';
import { eventually } from '@guardianx/testing';
import { ok } from 'node:assert';
import { readFileSync } from 'node:fs';
import { patienceMs, type Cluster } from './cluster';

/** The consumers between intake and an alert, each after the one that feeds it. */
export const stages = {
  normalise: topics.rawLogs,
  store: topics.events,
  match: topics.events,
  measure: topics.events,
  evaluate: topics.matches,
} satisfies Record<string, Topic>;

export type Stage = keyof typeof stages;
export const stageNames = Object.keys(stages) as Stage[];

/** Waits until the pipeline has committed, on every partition, all that has been accepted by now. */
export async function caughtUp({ bus }: Cluster): Promise<void> {
  for (const stage of stageNames) {
    const signal = AbortSignal.timeout(patienceMs);
    const drained = await eventually(
      () => drain(bus, stages[stage], stage, signal, 200),
      patienceMs,
    );
    ok(drained, `${stage} did not catch up`);
  }
}

/** By the process's own counter, which starts from nothing when the process does. */
export async function handledBy(cluster: Cluster, name: string, stage: string): Promise<number> {
  const text = await cluster.clientOf(cluster.member(name).url).call(routes.getMetrics);
  const counter = new RegExp(`^guardianx_events_total\\{.*stage="${stage}".*\\} (\\d+)`, 'm');
  return Number(counter.exec(text)?.[1] ?? 0);
}

/** Waits until that very process handles events, which shows that it has been given a partition. */
export async function atWork(cluster: Cluster, name: string, stage: string): Promise<void> {
  const before = await eventually(() => handledBy(cluster, name, stage), patienceMs);
  await eventually(async () => {
    ok((await handledBy(cluster, name, stage)) > before, `${name} handles nothing for ${stage}`);
  }, patienceMs);
}

/** Zero for a process that has ended. */
export function residentMiB(pid: number): number {
  try {
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    return Number(/VmRSS:\s+(\d+)/.exec(status)?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

/** Samples the services' memory until the result is called, which gives the peak of each. */
export function watchMemory(cluster: Cluster): () => Map<string, number> {
  const peaks = new Map<string, number>();
  const timer = setInterval(() => {
    for (const [name, { pid }] of cluster.processes()) {
      if (cluster.members.has(name))
        peaks.set(name, Math.max(peaks.get(name) ?? 0, residentMiB(pid)));
    }
  }, 500).unref();
  return () => {
    clearInterval(timer);
    return peaks;
  };
}
