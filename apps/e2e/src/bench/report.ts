import { availableParallelism, cpus } from 'node:os';

export const whole = (value: number): string => Math.round(value).toLocaleString('en');

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

export const row = (label: string, ...cells: string[]): string =>
  label.padEnd(34) + cells.map((cell) => cell.padStart(12)).join('');

export const machine = (loadBefore: number): string =>
  `${availableParallelism()} cores (${cpus()[0]?.model ?? 'unknown'}), Node.js ${process.versions.node}, ` +
  `load average ${loadBefore.toFixed(1)} beforehand`;

export function latencyRow([name, samples]: [string, number[]]): string {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share: number) => whole(sorted[Math.ceil(share * sorted.length) - 1] ?? NaN);
  return row(name, whole(sorted.length), at(0.5), at(0.99), at(1));
}
