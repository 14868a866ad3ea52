import { cell, fromRuns, type SecurityEvent } from '@guardianx/contracts';
import { rankReader } from './column-ranks';
import { placesOf, type Place } from './field-places';
import { openColumn, partOf, type OpenBlock, type Parts } from './parts';
import { fewRows, messageReader, rawLogsOf } from './read-rows';

type RowReader = (row: number) => unknown;

const listed =
  (values: unknown[]): RowReader =>
  (row) =>
    values[row];

function ownReader(
  { count, facets, parts }: OpenBlock,
  field: string,
  isSparse: boolean,
): RowReader | undefined {
  switch (field) {
    case 'timestamp':
      return (row) => new Date(cell(parts.index.times, row)).toISOString();
    case 'source':
    case 'sourceType':
    case 'category':
    case 'severity':
      return (row) => cell(facets, cell(parts.index.facetOfRow, row))[field];
    case 'message':
      return messageReader(parts, isSparse);
    case 'rawLog':
      return listed(rawLogsOf(parts, count));
    case 'id':
      return listed(partOf(parts, 'origin').ids);
    case 'receivedAt':
      return listed(fromRuns(partOf(parts, 'origin').receivedAt));
    case 'format':
      return listed(fromRuns(partOf(parts, 'origin').formats));
    default:
      return undefined;
  }
}

function columnReader(
  parts: Parts,
  { record, key }: Place,
  isSparse: boolean,
): RowReader | undefined {
  const layout = partOf(parts, 'layout')[record];
  const column = layout.keys.indexOf(key);
  const valueAt = column < 0 ? undefined : openColumn(parts, record, column, isSparse);
  if (!valueAt) return undefined;
  const rankOf = rankReader(layout, column);
  return (row) => {
    const rank = rankOf(row);
    return rank === undefined ? undefined : valueAt(rank);
  };
}

/**
 * Shows a row as an event that has only `fields`, so that the predicates and readers of rules can
 * run on columns. It is the same object every time, and good until the next call. `rowCount` is
 * about how many rows will be read.
 */
export function rowViewer(
  block: OpenBlock,
  fields: readonly string[],
  rowCount: number,
): (row: number) => SecurityEvent {
  const isSparse = rowCount <= fewRows;
  const view = { status: 'active', fields: {}, details: {}, metadata: {} } as SecurityEvent;
  const copiers: ((row: number) => void)[] = [];
  const copy = (target: object, key: string, read: RowReader | undefined) => {
    if (!read) return;
    // An own key, or assigning to `__proto__` would not store it.
    Object.defineProperty(target, key, { value: undefined, writable: true });
    copiers.push((row) => ((target as Record<string, unknown>)[key] = read(row)));
  };

  for (const field of new Set(fields)) {
    copy(view, field, ownReader(block, field, isSparse));
    for (const place of placesOf(field))
      copy(view[place.record], place.key, columnReader(block.parts, place, isSparse));
  }
  return (row) => {
    for (const copier of copiers) copier(row);
    return view;
  };
}
