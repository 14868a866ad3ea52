import { readFileSync } from 'node:fs';

/** The unit of /proc, which Linux fixes whatever its own clock does. */
const ticksPerSecond = 100;

export interface Usage {
  cpuSeconds: number;
  peakMiB: number;
}

/** What a process has used so far, over all its threads, in user and kernel time. */
export function usageOf(pid: number): Usage {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const [user, kernel] = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(11, 13);
  const peakKiB = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return {
    cpuSeconds: (Number(user) + Number(kernel)) / ticksPerSecond,
    peakMiB: Number(peakKiB) / 1024,
  };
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
