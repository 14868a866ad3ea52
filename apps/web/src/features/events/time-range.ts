import { formatSpan, formatTime } from '../../ui/format';

export const presets = {
  '1h': { label: 'Last hour', hours: 1 },
  '6h': { label: 'Last 6 hours', hours: 6 },
  '24h': { label: 'Last 24 hours', hours: 24 },
  '7d': { label: 'Last 7 days', hours: 7 * 24 },
  '30d': { label: 'Last 30 days', hours: 30 * 24 },
};
export type Preset = keyof typeof presets;
export const presetNames = Object.keys(presets) as Preset[];
export const defaultPreset: Preset = '24h';

/** Both ends are inclusive. They go to the API as they are, and it names what is wrong with them. */
export interface Span {
  from?: string;
  to?: string;
}

export type TimeRange = Preset | Span;

/** A preset leaves out `to`, so that the server's clock decides what is the newest. */
export function toSpan(range: TimeRange, now: number): Span {
  if (typeof range !== 'string') return range;
  return { from: new Date(now - presets[range].hours * 3_600_000).toISOString() };
}

/** The range as `useSearch` and saved searches take it. */
export const toSearchRange = (range: TimeRange): Span & { lastSeconds?: number } =>
  typeof range === 'string' ? { lastSeconds: presets[range].hours * 3600 } : range;

export function describeSpan({ from, to }: Span): string {
  if (to === undefined) return `Since ${formatTime(from ?? '')}`;
  return from === undefined ? `24 hours to ${formatTime(to)}` : formatSpan(from, to);
}
