import type { RawBatch } from '@guardianx/contracts';
import { Random } from '../../random';
import { sources, type Activity } from '../activities';
import { dayMs, interleavedLines } from '../workload';
import { plantedLines } from './planted';

export const arrivals = ['bulk', 'trickle'] as const;
export type Arrival = (typeof arrivals)[number];

export interface Corpus {
  events: number;
  days: number;
  arrival: Arrival;
}

/** Fixed, so that a kept store can be measured again, and not on the edge of an hour or a day. */
const end = Date.parse('2026-03-14T09:17:23Z');

export interface Range {
  from: string;
  to: string;
}

export const lastDays = (days: number): Range => ({
  from: new Date(end - days * dayMs).toISOString(),
  to: new Date(end).toISOString(),
});

/** Always the same logs, evenly over the days, in batches of one source as intake makes them. */
export function* rawBatches({ events, days, arrival }: Corpus): Generator<RawBatch> {
  const nextLine = interleavedLines(new Random(1));
  const planted = plantedLines(events);
  const random = new Random(3);
  const nextSize = () => (arrival === 'bulk' ? 1000 : random.between(1, 5));
  const open = new Map<Activity['source'], { size: number; logs: string[] }>();
  const batchOf = (source: Activity['source'], logs: string[], receivedAt: number): RawBatch => {
    const { sourceType } = sources[source];
    return { id: random.hex(24), receivedAt, source, sourceType, format: 'auto', logs };
  };

  for (let place = 0; place < events; place++) {
    const time = Math.round(end - days * dayMs * (1 - place / events));
    const { source, line } = planted.get(place) ?? nextLine();
    const batch = open.get(source) ?? { size: nextSize(), logs: [] };
    open.set(source, batch);
    if (batch.logs.push(line(new Date(time))) < batch.size) continue;
    open.delete(source);
    yield batchOf(source, batch.logs, time);
  }
  for (const [source, { logs }] of open) yield batchOf(source, logs, end);
}
