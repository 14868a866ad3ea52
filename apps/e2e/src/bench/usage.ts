import { readFileSync } from 'node:fs';

/** The unit of /proc, which Linux fixes whatever its own clock does. */
const ticksPerSecond = 100;

export interface Usage {
  cpuSeconds: number;
  peakMiB: number;
}

/** User and kernel time together: a process's own, and that of its children that have ended. */
function cpuSecondsOf(pid: number): { own: number; children: number } {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const cells = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const pairAt = (at: number) => (Number(cells[at]) + Number(cells[at + 1])) / ticksPerSecond;
  return { own: pairAt(11), children: pairAt(13) };
}

/** Over all of this process's threads, so garbage collection counts. */
export function cpuSecondsIn(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** For the programs that `work` runs to their end. */
export async function childCpuSecondsIn(work: () => Promise<unknown>): Promise<number> {
  const before = cpuSecondsOf(process.pid).children;
  await work();
  return cpuSecondsOf(process.pid).children - before;
}

function memoryMiBOf(pid: number, figure: 'VmHWM' | 'VmRSS'): number {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return Number(new RegExp(`${figure}:\\s+(\\d+)`).exec(status)?.[1]) / 1024;
}

export const residentMiBOf = (pid: number): number => memoryMiBOf(pid, 'VmRSS');

/** A page that several processes share, as they do Node.js itself, is split between them. */
export function proportionalMiBOf(pid: number): number {
  const totals = readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8');
  return Number(/^Pss:\s+(\d+)/m.exec(totals)?.[1]) / 1024;
}

/** What a process has used so far, over all its threads. */
export function usageOf(pid: number): Usage {
  return { cpuSeconds: cpuSecondsOf(pid).own, peakMiB: memoryMiBOf(pid, 'VmHWM') };
}

/** For how long a process's main thread has run, or has waited for a core to run on. */
export function wantedMsOf(pid: number): number {
  const [ran, waited] = readFileSync(`/proc/${pid}/schedstat`, 'utf8').split(' ');
  return (Number(ran) + Number(waited)) / 1e6;
}

/** Starts a meter on some processes. Reading it fails if one of them has been restarted. */
export function meter(pids: Record<string, number>): () => [string, Usage][] {
  const starts = Object.entries(pids).map(([name, pid]) => ({ name, pid, start: usageOf(pid) }));
  return () =>
    starts.map(({ name, pid, start }) => {
      const { cpuSeconds, peakMiB } = usageOf(pid);
      return [name, { cpuSeconds: cpuSeconds - start.cpuSeconds, peakMiB }];
    });
}
