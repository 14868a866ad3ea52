import { facetFields, type Query, type routes, type SecurityEvent } from '@guardianx/contracts';
import { fieldReader } from '@guardianx/detection';
import { rowViewer } from '../../blocks/row-viewer';
import { Scan, type EventStore } from '../engine/scan';
import type { SearchRun } from '../engine/search-run';
import { filterOf, type Answer } from './request';
import { ValueCounter } from './value-counter';

export async function countValues(
  store: EventStore,
  query: Query<typeof routes.searchCounts>,
  run: SearchRun,
): Promise<Answer<typeof routes.searchCounts>> {
  const { field: fields, limit, sort, untilDistinct = Infinity } = query;
  const counters = fields.map((field) => ({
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
  const isInHeaders = fields.every((field) => facetFields.some((name) => name === field));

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
      const eventAt = rowViewer(block, fields, rows.length);
      for (const row of rows) add(eventAt(row), 1);
    },
  });
  return answer();
}
