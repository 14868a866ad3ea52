import {
  cell,
  eventBuilder,
  structureColumnsOf,
  textColumnsOf,
  type SecurityEvent,
  type StructureColumns,
  type TextColumns,
} from '@guardianx/contracts';
import { pack, unpack } from '@guardianx/platform/packing';
import { assertKnownFormat, blockFormat, type BlockColumns, type BlockHeader } from './block';
import { facetsOf, type Facet } from './facets';
import { termFilterOf } from './term-filter';

interface IndexColumn {
  /** Each time as its distance from the one before. */
  timeSteps: number[];
  facetOfRow: number[];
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
  return {
    v: blockFormat,
    count: events.length,
    minTime: Math.min(...times),
    maxTime: Math.max(...times),
    facets: JSON.stringify(facets),
    terms: termFilterOf(events),
    columns: {
      index: pack(index),
      text: pack(textColumnsOf(events)),
      structure: pack(structureColumnsOf(events)),
    },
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
  const build = eventBuilder(
    unpack(columns.text) as TextColumns,
    columns.structure && (unpack(columns.structure) as StructureColumns),
  );
  const eventAt = (row: number): SecurityEvent => {
    const { source, sourceType, category, severity } = cell(facets, cell(facetOfRow, row));
    const timestamp = new Date(cell(times, row)).toISOString();
    return build(row, { timestamp, source, sourceType, category, severity });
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
