import { isDemo, type Body, type Reply, type routes } from '@guardianx/contracts';
import { Tallier } from '@guardianx/detection';
import { rowViewer } from '../../blocks/row-viewer';
import { Scan, type EventStore } from '../engine/scan';
import type { SearchRun } from '../engine/search-run';
import { filterOf } from './request';

/** Cells and distinct values in one answer. The caller then asks for a shorter range. */
const mostCells = 500_000;

export async function tallyMetric(
  store: EventStore,
  { bucketMinutes, from, to, receivedBefore, ...subject }: Body<typeof routes.tallyStoredEvents>,
  run: SearchRun,
): Promise<Reply<typeof routes.tallyStoredEvents>> {
  const [real, demo] = [new Tallier(subject, bucketMinutes), new Tallier(subject, bucketMinutes)];
  const fields = [...real.fields, 'receivedAt', 'metadata.demo'];
  const cutOff = receivedBefore && new Date(receivedBefore).toISOString();
  const { query, presenceQuery = query } = subject.metric;
  // Two queries might be too long as one, and events that only show presence are most events anyway.
  const q = presenceQuery === query ? query : undefined;

  const scan = new Scan(store, filterOf({ q, from, to }), run);
  await scan.visit({
    fields,
    isDone: () => real.size + demo.size > mostCells,
    onMatches({ block, rows }) {
      const eventAt = rowViewer(block, fields, rows.length);
      for (const row of rows) {
        const event = eventAt(row);
        if (!cutOff || event.receivedAt < cutOff) (isDemo(event) ? demo : real).add(event);
      }
    },
  });
  if (scan.next) return { complete: false, tallies: [], demoTallies: [] };
  return { complete: true, tallies: real.take(), demoTallies: demo.take() };
}
