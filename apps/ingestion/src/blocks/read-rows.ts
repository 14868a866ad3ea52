import { cell, fromRuns, type Fields, type SecurityEvent } from '@guardianx/contracts';
import { inflate } from '@guardianx/platform/packing';
import { assertKnownFormat, type BlockHeader, type PackedParts } from './block';
import type { Facet } from './facets';
import type { RecordName } from './field-places';
import { rawLogOf, type Outline } from './log-outline';
import { openColumn, partOf, readPart, type OpenBlock, type PartName, type Parts } from './parts';

import type { ValueReader } from './values-part';

/** Up to here, parsing each row's values costs less than parsing their columns. */
export const fewRows = 60;

type Row = Record<string, unknown>;

/** Calls `visit` for each of the rows, in order, with a way to its values by their position in it. */
function walkRecords(
  parts: Parts,
  record: RecordName,
  rows: Set<number>,
  visit: (row: number, shape: number, valueAt: (position: number) => unknown) => void,
): void {
  const { keys, shapes, shapeOfRow } = partOf(parts, 'layout')[record];
  const readers: (ValueReader | undefined)[] = keys.map(() => undefined);
  const ranks = keys.map(() => 0);
  let columns: number[] = [];
  const valueAt = (position: number) => {
    const column = cell(columns, position);
    readers[column] ??= openColumn(parts, record, column, rows.size <= fewRows);
    return readers[column]?.(cell(ranks, column));
  };

  // The rows in between are counted by shape, and not column by column.
  const passed = shapes.map(() => 0);
  let next = 0;
  for (const row of Uint32Array.from(rows).sort()) {
    const met: number[] = [];
    for (; next < row; next++) {
      const shape = shapeOfRow[next] ?? 0;
      if ((passed[shape] = (passed[shape] ?? 0) + 1) === 1) met.push(shape);
    }
    for (const shape of met) {
      const count = cell(passed, shape);
      for (const column of cell(shapes, shape)) ranks[column] = (ranks[column] ?? 0) + count;
      passed[shape] = 0;
    }
    const shape = cell(shapeOfRow, row);
    columns = cell(shapes, shape);
    visit(row, shape, valueAt);
  }
}

function recordsAt(parts: Parts, record: RecordName, rows: Set<number>): Map<number, Row> {
  const { keys, shapes } = partOf(parts, 'layout')[record];
  // Copying a blank is several times faster than adding its keys, and is safe for `__proto__`.
  const blanks: { names: string[]; blank: Row }[] = [];
  const blankOf = (shape: number) => {
    const names = cell(shapes, shape).map((column) => cell(keys, column));
    return { names, blank: Object.fromEntries(names.map((name) => [name, null])) };
  };
  const found = new Map<number, Row>();
  walkRecords(parts, record, rows, (row, shape, valueAt) => {
    const { names, blank } = (blanks[shape] ??= blankOf(shape));
    const values = { ...blank };
    names.forEach((name, position) => (values[name] = valueAt(position)));
    found.set(row, values);
  });
  return found;
}

/** The raw logs of the first `count` rows. */
export function rawLogsOf(parts: Parts, count: number): string[] {
  if (parts.text) return parts.text.rawLogs;
  const messageAt = messageReader(parts, false);
  const outlineAt = partOf(parts, 'outlines').reader(false);
  const rawLogs: string[] = [];
  walkRecords(parts, 'fields', new Set(Array(count).keys()), (row, _shape, valueAt) =>
    rawLogs.push(rawLogOf(outlineAt(row) as Outline, messageAt(row), valueAt)),
  );
  return rawLogs;
}

export function messageReader(parts: Parts, isSparse: boolean): (row: number) => string {
  const { text } = parts;
  if (!text) return partOf(parts, 'messages').reader(isSparse) as (row: number) => string;
  return (row) => {
    const message = cell(text.messages, row);
    return typeof message === 'string' ? message : cell(text.rawLogs, row).slice(message);
  };
}

/** The whole events of some rows, in the order given. The block must have all its parts. */
export function eventsAt(
  { facets, parts }: Omit<OpenBlock, 'count'>,
  rows: number[],
): SecurityEvent[] {
  const { times, facetOfRow } = parts.index;
  const isSparse = rows.length <= fewRows;
  const messageAt = messageReader(parts, isSparse);
  const { text } = parts;
  const outlineAt = text
    ? (row: number) => [cell(text.rawLogs, row)]
    : partOf(parts, 'outlines').reader(isSparse);
  const origin = partOf(parts, 'origin');
  const [receivedAt, formats] = [fromRuns(origin.receivedAt), fromRuns(origin.formats)];
  const wanted = new Set(rows);
  const metadata = recordsAt(parts, 'metadata', wanted);
  const details = recordsAt(parts, 'details', wanted);
  const fields = recordsAt(parts, 'fields', wanted);

  return rows.map((row) => {
    const { source, sourceType, category, severity } = cell(facets, cell(facetOfRow, row));
    const message = messageAt(row);
    const ownFields = (fields.get(row) ?? {}) as Fields;
    const values = Object.values(ownFields);
    return {
      id: cell(origin.ids, row),
      timestamp: new Date(cell(times, row)).toISOString(),
      receivedAt: cell(receivedAt, row),
      source,
      sourceType,
      category,
      severity,
      message,
      status: 'active',
      format: cell(formats, row),
      rawLog: rawLogOf(outlineAt(row) as Outline, message, (position) => values[position]),
      metadata: metadata.get(row) ?? {},
      details: details.get(row) ?? {},
      fields: ownFields,
    };
  });
}

export function decodeBlock({
  v,
  facets,
  columns,
}: Pick<BlockHeader, 'v' | 'facets'> & { columns: PackedParts }): SecurityEvent[] {
  assertKnownFormat({ v });
  const parts = {} as Parts;
  for (const [name, bytes] of Object.entries(columns))
    Object.assign(parts, { [name]: readPart(name as PartName, inflate(bytes)) });
  return eventsAt({ facets: JSON.parse(facets) as Facet[], parts }, [...parts.index.times.keys()]);
}
