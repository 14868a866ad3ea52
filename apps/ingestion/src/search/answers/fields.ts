import { cell, limits, type Query, type routes } from '@guardianx/contracts';
import { isTopLevelField, topLevelFields } from '@guardianx/detection';
import { records, type RecordName } from '../../blocks/field-places';
import { partOf } from '../../blocks/parts';
import { Scan, type EventStore, type Matches } from '../engine/scan';
import type { SearchRun } from '../engine/search-run';
import { filterOf, type Answer } from './request';

const newestSampled = 5000;
/** Opened besides, each for a source that the sample lacks. */
const extraBlocks = 100;
const fieldLimit = 2000;

/** The sender's other details and metadata are among its fields too. */
const usualKeys = { details: ['user', 'ip', 'resource', 'action'], metadata: ['demo', 'isTest'] };

function nameOf(record: RecordName, key: string): string | undefined {
  if (record !== 'fields') return usualKeys[record].includes(key) ? `${record}.${key}` : undefined;
  if (key.length > limits.fieldNameLength) return undefined;
  return isTopLevelField(key) ? `fields.${key}` : key;
}

/** How many of the rows have each field. One that lies in two records is counted in one. */
function countKeys({ block, rows }: Matches): Map<string, number> {
  const counts = new Map<string, number>();
  for (const record of records) {
    const { keys, shapes, shapeOfRow } = partOf(block.parts, 'layout')[record];
    const rowsOfColumn = keys.map(() => 0);
    for (const row of rows) {
      for (const column of cell(shapes, cell(shapeOfRow, row)))
        rowsOfColumn[column] = cell(rowsOfColumn, column) + 1;
    }
    rowsOfColumn.forEach((count, column) => {
      const name = nameOf(record, cell(keys, column));
      if (name && count > (counts.get(name) ?? 0)) counts.set(name, count);
    });
  }
  return counts;
}

export async function listFields(
  store: EventStore,
  query: Query<typeof routes.searchFields>,
  run: SearchRun,
): Promise<Answer<typeof routes.searchFields>> {
  const counts = new Map<string, number>();
  const add = (name: string, count: number) => counts.set(name, (counts.get(name) ?? 0) + count);
  const sources = new Set<string>();
  let sampled = 0;
  let extras = 0;
  const answer = () => ({
    sampled,
    fields: [...counts]
      .map(([name, count]) => ({ name, count }))
      .sort((a, b) => b.count - a.count || (a.name < b.name ? -1 : 1))
      .slice(0, fieldLimit),
  });

  run.soFar = answer;
  await new Scan(store, filterOf(query), run).visit({
    // Any name that is not the event's own brings the layout.
    fields: ['fields'],
    isDone: () => extras > extraBlocks,
    onCandidate({ header: { facets }, verdicts }) {
      if (sampled < newestSampled) return false;
      const unseen = facets.filter(
        ({ source }, at) => verdicts[at] !== false && !sources.has(source),
      );
      for (const { source } of unseen) sources.add(source);
      if (unseen.length > 0) extras++;
      return unseen.length === 0;
    },
    onMatches(matches) {
      const { header, block, rows } = matches;
      sampled += rows.length;
      for (const name of topLevelFields) if (name !== 'category') add(name, rows.length);
      for (const row of rows) {
        const { source, category } = cell(header.facets, cell(block.parts.index.facetOfRow, row));
        sources.add(source);
        if (category !== undefined) add('category', 1);
      }
      for (const [name, count] of countKeys(matches)) add(name, count);
    },
  });
  return answer();
}
