import {
  cell,
  restoreIds,
  type RecordColumns,
  type ShortIds,
  type StructureColumns,
  type TextColumns,
} from '@guardianx/contracts';
import { hashText } from '@guardianx/detection';
import type { Facet } from './facets';
import { placesOf, type RecordName } from './field-places';
import { Lines } from './lines';
import { restoreTimes } from './shorthand';
import { readValues, type StoredColumn, type ValueReader } from './values-part';

export interface BlockIndex {
  times: number[];
  facetOfRow: number[];
}

type OriginPart = Pick<StructureColumns, 'ids' | 'receivedAt' | 'formats'>;

/** Which keys each row has. */
export type LayoutPart = Record<RecordName, Omit<RecordColumns, 'values'>>;

/** The parts that are plain JSON, as they are packed. */
export interface JsonParts {
  index: { timeSteps: number[]; facetOfRow: number[] };
  origin: Omit<OriginPart, 'ids'> & { ids: ShortIds };
  layout: LayoutPart;
}

/** Some of a block's parts, unpacked. */
export interface Parts {
  index: BlockIndex;
  messages?: Lines;
  outlines?: Lines;
  origin?: OriginPart;
  layout?: LayoutPart;
  [values: `values${number}`]: StoredColumn[];
  /** Format 1 has these two in place of all but the index. */
  text?: TextColumns;
  structure?: StructureColumns;
}
export type PartName = keyof Parts;

export interface OpenBlock {
  /** The rows that every part has. Some may have been read later, and have more. */
  count: number;
  facets: Facet[];
  parts: Parts;
}

/** A part for each column would cost more in calls to the codec than it saves. */
const valueParts = [0, 1, 2, 3, 4, 5, 6, 7].map((number) => `values${number}` as const);

/**
 * A log's address, user or host is in several columns. In one part the copies pack to almost nothing,
 * and a search for an entity reads only that part. Like the hash, these are fixed by the format.
 */
const kindred = [/(^|[._])ip$|ip_?addr/i, /user/i, /host|resource|computer/i, /action|^event\./i];

export function valuePartOf(key: string): `values${number}` {
  const kind = kindred.findIndex((names) => names.test(key));
  const others = valueParts.length - kindred.length;
  return `values${kind >= 0 ? kind : kindred.length + (hashText(key) % others)}`;
}

function partsOfField(field: string, isFirstFormat: boolean): PartName[] {
  if (field === 'message') return [isFirstFormat ? 'text' : 'messages'];
  if (field === 'rawLog')
    return isFirstFormat
      ? ['text', 'structure']
      : ['messages', 'outlines', 'origin', 'layout', ...valueParts];
  const parts: PartName[] = ['id', 'receivedAt', 'format'].includes(field)
    ? ['origin']
    : placesOf(field).flatMap(({ key }) => ['layout', valuePartOf(key)] as const);
  return isFirstFormat && parts.length > 0 ? ['structure'] : parts;
}

/** The parts that hold these fields, or without any the whole events, as a raw log needs too. */
export function partsFor(format: number, fields: readonly string[] = ['rawLog']): PartName[] {
  return ['index', ...new Set(fields.flatMap((field) => partsOfField(field, format === 1)))];
}

/** Turns what was packed into what is read. */
export function readPart(name: PartName, text: string): unknown {
  switch (name) {
    case 'index': {
      const { timeSteps, facetOfRow } = JSON.parse(text) as JsonParts['index'];
      return { times: restoreTimes(timeSteps), facetOfRow };
    }
    case 'origin': {
      const origin = JSON.parse(text) as JsonParts['origin'];
      return { ...origin, ids: restoreIds(origin.ids) };
    }
    case 'messages':
    case 'outlines':
      return new Lines(text);
    case 'layout':
    case 'text':
    case 'structure':
      return JSON.parse(text);
    default:
      return readValues(new Lines(text));
  }
}

/** A part that a search has asked for, and so must be there. */
export function partOf<Name extends 'messages' | 'outlines' | 'origin' | 'layout'>(
  parts: Parts,
  name: Name,
): NonNullable<Parts[Name]> {
  const part = parts[name] ?? parts.structure;
  if (!part) throw new Error(`The ${name} of a block was not read`);
  return part as NonNullable<Parts[Name]>;
}

/** Format 1 has none. */
export function storedColumn(
  parts: Parts,
  record: RecordName,
  column: number,
): StoredColumn | undefined {
  const key = cell(partOf(parts, 'layout')[record].keys, column);
  return parts[valuePartOf(key)]?.find((it) => it.record === record && it.column === column);
}

/** `isSparse` says that few of its values will be read. */
export function openColumn(
  parts: Parts,
  record: RecordName,
  column: number,
  isSparse: boolean,
): ValueReader | undefined {
  const values = parts.structure?.[record].values[column];
  if (values) return (rank) => values[rank];
  return storedColumn(parts, record, column)?.open(isSparse);
}
