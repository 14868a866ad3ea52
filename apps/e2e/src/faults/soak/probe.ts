import { removeFolder, workspaceRoot } from '@guardianx/testing';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '../cluster/member';

export const sampleEveryMs = 10_000;

/**
 * Node loads it into every thread. What is left after a full collection is what the thread keeps.
 * Once there is a file named `trace`, it also notes where that was allocated.
 */
const probe = `
const { appendFileSync, existsSync, writeFileSync } = require('node:fs');
const { Session } = require('node:inspector');
const { threadId } = require('node:worker_threads');
const file = __dirname + '/' + process.pid;
let tracer;
setInterval(() => {
  gc();
  gc();
  const { heapUsed, external } = process.memoryUsage();
  appendFileSync(file, JSON.stringify([Date.now(), threadId, heapUsed + external]) + '\\n');

  tracer?.post('HeapProfiler.getSamplingProfile', (_error, { profile }) =>
    writeFileSync(file + '-' + threadId + '.heapprofile', JSON.stringify(profile)));
  if (tracer || !existsSync(__dirname + '/trace')) return;
  tracer = new Session();
  tracer.connect();
  tracer.post('HeapProfiler.startSampling');
}, ${sampleEveryMs}).unref();
`;

export type Sample = [time: number, mebibytes: number];

/** Gives the settings with which a process writes its samples to `folder`. */
export function installProbe(folder: string): Settings {
  const file = join(folder, 'probe.cjs');
  writeFileSync(file, probe);
  return { NODE_OPTIONS: `--expose-gc --require ${JSON.stringify(file)}` };
}

/** For each thread of a process. The main one is 0. */
export function readProbe(folder: string, pid: number): Map<number, Sample[]> {
  const file = join(folder, String(pid));
  const threads = new Map<number, Sample[]>([[0, []]]);
  for (const line of existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : []) {
    const [time, thread, bytes] = JSON.parse(line) as [number, number, number];
    threads.set(thread, [...(threads.get(thread) ?? []), [time, bytes / 2 ** 20]]);
  }
  return threads;
}

export const startTracing = (folder: string): void => writeFileSync(join(folder, 'trace'), '');

/** Keeps the profiles of what was allocated since then and is still alive. Chrome's tools open them. */
export async function keepProfiles(folder: string): Promise<string> {
  const kept = join(workspaceRoot, 'test-results', 'faults', 'soak');
  await removeFolder(kept);
  await cp(folder, kept, { recursive: true });
  return kept;
}
