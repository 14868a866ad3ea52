import { isFacetField, type Query, type routes, type SecurityEvent } from '@guardianx/contracts';
import { fieldReader } from '@guardianx/detection';
import { codedField, missing } from '../../blocks/coded-field';
import type { OpenBlock } from '../../blocks/parts';
import { rowViewer } from '../../blocks/row-viewer';
import { Scan, type EventStore } from '../engine/scan';
import type { SearchRun } from '../engine/search-run';
import { filterOf, type Answer } from './request';
import { ValueCounter } from './value-counter';

/** Gives `add` one event for each distinct value of a field, with the number of rows that have it. */
function eachValue(
  block: OpenBlock,
  field: string,
  rows: number[],
  add: (event: SecurityEvent, count: number) => void,
): void {
  const { codeAt, size } = codedField(block, field);
  const slotOf = (row: number) => codeAt(row) - missing;
  const counts = new Uint32Array(size + 1);
  const firstRows: number[] = [];
  for (const row of rows) {
    const slot = slotOf(row);
    if (counts[slot] === 0) firstRows.push(row);
    counts[slot] = (counts[slot] ?? 0) + 1;
  }
  const eventAt = rowViewer(block, [field], firstRows.length);
  for (const row of firstRows) add(eventAt(row), counts[slotOf(row)] ?? 0);
}

export async function countValues(
  store: EventStore,
  query: Query<typeof routes.searchCounts>,
  run: SearchRun,
): Promise<Answer<typeof routes.searchCounts>> {
  const { field: fields, limit, sort, untilDistinct = Infinity } = query;
  const counters = fields.map((field) => ({
    field,
    read: fieldReader(field),
    counter: new ValueCounter(field, fields.length),
  }));
  let total = 0;
  const add = (event: SecurityEvent, count: number) => {
    total += count;
    for (const { read, counter } of counters) counter.add(read(event), count);
  };
  let hasEnough = false;
  const answer = () => ({
    total,
    fields: counters.map(({ counter }) => ({
      ...counter.top(limit, sort),
      ...(hasEnough && { isExact: false }),
    })),
  });
  const isInHeaders = fields.every(isFacetField);

  run.soFar = answer;
  await new Scan(store, filterOf(query), run).visit({
    fields,
    isDone: () => (hasEnough = counters.some(({ counter }) => counter.distinct >= untilDistinct)),
    onCandidate({ header, verdicts, isSettled }) {
      if (!isInHeaders || !isSettled) return false;
      header.facets.forEach(
        (facet, at) => verdicts[at] && add(facet as unknown as SecurityEvent, facet.count),
      );
      return true;
    },
    onMatches({ block, rows }) {
      total += rows.length;
      for (const { field, read, counter } of counters)
        eachValue(block, field, rows, (event, count) => counter.add(read(event), count));
    },
  });
  return answer();
}
