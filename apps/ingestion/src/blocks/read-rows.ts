import { cell, fromRuns, type Fields, type SecurityEvent } from '@guardianx/contracts';
import { inflate } from '@guardianx/platform/packing';
import { assertKnownFormat, type BlockHeader, type PackedParts } from './block';
import type { Facet } from './facets';
import type { RecordName } from './field-places';
import { rawLogOf, type Outline } from './log-outline';
import { openColumn, partOf, readPart, type OpenBlock, type PartName, type Parts } from './parts';

import type { ValueReader } from './values-part';

/** Up to here, parsing each row's values costs less than parsing their columns. */
const fewRows = 60;

type Row = Record<string, unknown>;

function recordsAt(parts: Parts, record: RecordName, rows: Set<number>): Map<number, Row> {
  const { keys, shapes, shapeOfRow } = partOf(parts, 'layout')[record];
  const readers: (ValueReader | undefined)[] = [];
  const ranks = keys.map(() => 0);
  // Copying a blank is several times faster than adding its keys, and is safe for `__proto__`.
  const blanks: Row[] = [];
  const found = new Map<number, Row>();

  for (let row = 0; found.size < rows.size; row++) {
    const shape = cell(shapeOfRow, row);
    const columns = cell(shapes, shape);
    if (rows.has(row)) {
      blanks[shape] ??= Object.fromEntries(columns.map((column) => [keys[column], null])) as Row;
      const values = { ...blanks[shape] };
      for (const column of columns) {
        readers[column] ??= openColumn(parts, record, column, rows.size <= fewRows);
        values[cell(keys, column)] = readers[column]?.(cell(ranks, column));
      }
      found.set(row, values);
    }
    for (const column of columns) ranks[column] = (ranks[column] ?? 0) + 1;
  }
  return found;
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
export function eventsAt({ facets, parts }: Omit<OpenBlock, 'count'>, rows: number[]): SecurityEvent[] {
  const { times, facetOfRow } = parts.index;
  const isSparse = rows.length <= fewRows;
const messageAt = messageReader(parts, isSparse);
const { text } = parts;
const outlineAt = text ? (row: number) => [cell(text.rawLogs, row)] : partOf(parts, 'outlines').reader(isSparse);
  const origin = partOf(parts, 'origin');
  const [receivedAt, formats] = [fromRuns(origin.receivedAt), fromRuns(origin.formats)];
  const wanted = new Set(rows);
  const metadata = recordsAt(parts, 'metadata', wanted);
  const details = recordsAt(parts, 'details', wanted);
  const fields = recordsAt(parts, 'fields', wanted);

  return rows.map((row) => {
    const { source, sourceType, category, severity } = cell(facets, cell(facetOfRow, row));
const contents = { message: messageAt(row), fields: (fields.get(row) ?? {}) as Fields };
 return {
      id: cell(origin.ids, row),
      timestamp: new Date(cell(times, row)).toISOString(),
      receivedAt: cell(receivedAt, row),
      source,
      sourceType,
      category,
      severity,
      message: contents.message, status: 'active',
      format: cell(formats, row),
      rawLog: rawLogOf(outlineAt(row) as Outline, contents),
      metadata: metadata.get(row) ?? {},
      details: details.get(row) ?? {},
      fields: contents.fields, }; });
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
