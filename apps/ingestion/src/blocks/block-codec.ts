import type { Fields, Format, SecurityEvent } from '@guardianx/contracts';
import { pack, unpack } from '@guardianx/platform/packing';
import { assertKnownFormat, blockFormat, type BlockColumns, type BlockHeader } from './block';
import { facetsOf, type Facet } from './facets';
import { fromColumns, toColumns, type RecordColumns } from './record-columns';
import { termFilterOf } from './term-filter';

interface IndexColumn {
  /** Each time as its distance from the one before. */
  timeSteps: number[];
  facetOfRow: number[];
}

interface TextColumn {
  rawLogs: string[];
  /** Most messages are the tail of their raw log, and are kept as the place where they start. */
  messages: (string | number)[];
}

interface StructureColumn {
  ids: string[];
  receivedAt: string[];
  formats: Format[];
  metadata: RecordColumns;
  details: RecordColumns;
  fields: RecordColumns;
}

export interface BlockIndex {
  times: number[];
  facetOfRow: number[];
}

export function encodeBlock(events: SecurityEvent[]): BlockHeader & { columns: BlockColumns } {
  const times = events.map(({ timestamp }) => Date.parse(timestamp));
  if (times.some(Number.isNaN)) throw new RangeError('An event has no valid timestamp');
  const { facets, facetOfRow } = facetsOf(events);

  const index: IndexColumn = {
    timeSteps: times.map((time, row) => time - (times[row - 1] ?? 0)),
    facetOfRow,
  };
  const text: TextColumn = {
    rawLogs: events.map(({ rawLog }) => rawLog),
    messages: events.map(({ rawLog, message }) =>
      rawLog.endsWith(message) ? rawLog.length - message.length : message,
    ),
  };
  const structure: StructureColumn = {
    ids: events.map(({ id }) => id),
    receivedAt: events.map(({ receivedAt }) => receivedAt),
    formats: events.map(({ format }) => format),
    metadata: toColumns(events.map(({ metadata }) => metadata)),
    details: toColumns(events.map(({ details }) => details)),
    fields: toColumns(events.map(({ fields }) => fields)),
  };
  return {
    v: blockFormat,
    count: events.length,
    minTime: Math.min(...times),
    maxTime: Math.max(...times),
    facets: JSON.stringify(facets),
    terms: termFilterOf(events),
    columns: { index: pack(index), text: pack(text), structure: pack(structure) },
  };
}

export function decodeIndex(column: Buffer): BlockIndex {
  const { timeSteps, facetOfRow } = unpack(column) as IndexColumn;
  let time = 0;
  return { times: timeSteps.map((step) => (time += step)), facetOfRow };
}

export interface StoredBlock extends Pick<BlockHeader, 'v' | 'facets'> {
  /** Without `structure`, the events have only their facets, text and time. */
  columns: Omit<BlockColumns, 'structure'> & Partial<BlockColumns>;
}

/** Unpacks a block, and gives the function that builds the event of a row. */
export function openBlock({
  v,
  facets: facetsJson,
  columns,
}: StoredBlock): BlockIndex & { eventAt: (row: number) => SecurityEvent } {
  assertKnownFormat({ v });
  const facets = JSON.parse(facetsJson) as Facet[];
  const { times, facetOfRow } = decodeIndex(columns.index);
  const { rawLogs, messages } = unpack(columns.text) as TextColumn;
  const structure = columns.structure && (unpack(columns.structure) as StructureColumn);
  const metadata = structure && fromColumns(structure.metadata);
  const details = structure && fromColumns(structure.details);
  const fields = structure && (fromColumns(structure.fields) as Fields[]);

  const eventAt = (row: number): SecurityEvent => {
    const [time, facet, rawLog, message] = [
      times[row],
      facets[facetOfRow[row] ?? -1],
      rawLogs[row],
      messages[row],
    ];
    if (time === undefined || !facet || rawLog === undefined || message === undefined) {
      throw new Error(`A block has no row ${row}`);
    }
    return {
      id: structure?.ids[row] ?? '',
      timestamp: new Date(time).toISOString(),
      receivedAt: structure?.receivedAt[row] ?? '',
      source: facet.source,
      sourceType: facet.sourceType,
      category: facet.category,
      severity: facet.severity,
      message: typeof message === 'number' ? rawLog.slice(message) : message,
      status: 'active',
      format: structure?.formats[row] ?? 'raw',
      rawLog,
      metadata: metadata?.[row] ?? {},
      details: details?.[row] ?? {},
      fields: fields?.[row] ?? {},
    };
  };
  return { times, facetOfRow, eventAt };
}

export function decodeBlock(block: StoredBlock): SecurityEvent[] {
  const { times, eventAt } = openBlock(block);
  return times.map((_time, row) => eventAt(row));
}

/** The fields that an event has even when it is built without the `structure` column. */
export const fieldsOutsideStructure = [
  'timestamp',
  'source',
  'sourceType',
  'category',
  'severity',
  'message',
  'status',
  'rawLog',
];
