import type { RecordColumns, StructureColumns, TextColumns } from '@guardianx/contracts';
import { hashText } from '@guardianx/detection';
import { placesOf, records, type RecordName } from './field-places';

/** Each row's time and facet. */
export interface IndexPart {
  /** Each time as its distance from the one before. */
  timeSteps: number[];
  facetOfRow: number[];
}

export interface BlockIndex {
  times: number[];
  facetOfRow: number[];
}

export type OriginPart = Pick<StructureColumns, 'ids' | 'receivedAt' | 'formats'>;

/** Which keys each row has. */
export type LayoutPart = Record<RecordName, Omit<RecordColumns, 'values'>>;

/** A code is 0 for the next of the distinct values, or else counts into them from 1. */
export type StoredColumn = [record: RecordName, column: number, distinct: unknown[], codes: number[]];

/** Some of a block's parts, unpacked. Format 1 has `structure` for origin, layout and all values. */
export interface Parts {
  index: BlockIndex;
  text?: TextColumns;
  origin?: OriginPart;
  layout?: LayoutPart;
  structure?: StructureColumns;
  [values: `values${number}`]: [record: RecordName, column: number, values: unknown[]][];
}
export type PartName = keyof Parts;

/** A part for each column would cost more in calls to the codec than it saves. */
export const valueParts = [0, 1, 2, 3, 4, 5, 6, 7].map((number) => `values${number}` as const);

export const valuePartOf = (key: string): `values${number}` =>
  `values${hashText(key) % valueParts.length}`;

/** The parts that hold these fields, or without any the whole events. */
export function partsFor(format: number, fields?: readonly string[]): PartName[] {
  const parts = fields?.flatMap((field): PartName[] => {
    if (['message', 'rawLog'].includes(field)) return ['text'];
    if (['id', 'receivedAt', 'format'].includes(field)) return ['origin'];
    return placesOf(field).flatMap(({ key }) => ['layout', valuePartOf(key)] as const);
  }) ?? ['text', 'origin', 'layout', ...valueParts];
  const stored = parts.map((part) => (format === 1 && part !== 'text' ? 'structure' : part));
  return ['index', ...new Set(stored)];
}

/** Turns what was stored into what is read. */
export function readPart(name: PartName, stored: unknown): unknown {
  if (name === 'index') {
    const { timeSteps, facetOfRow } = stored as IndexPart;
    let time = 0;
    return { times: timeSteps.map((step) => (time += step)), facetOfRow };
  }
  if (!name.startsWith('values')) return stored;
  return (stored as StoredColumn[]).map(([record, column, distinct, codes]) => {
    let next = 0;
    return [record, column, codes.map((code) => distinct[code === 0 ? next++ : code - 1])];
  });
}

/** Joins the parts that are there. The columns of the others are left empty. */
export function structureOf(parts: Parts): StructureColumns {
  if (parts.structure) return parts.structure;
  const [fields, details, metadata] = records.map(
    (record): RecordColumns => ({
      ...(parts.layout?.[record] ?? { keys: [], shapes: [], shapeOfRow: [] }),
      values: [],
    }),
  ) as [RecordColumns, RecordColumns, RecordColumns];
  const structure = { ids: [], receivedAt: [], formats: [], ...parts.origin, fields, details, metadata };
  for (const name of valueParts) {
    for (const [record, column, values] of parts[name] ?? [])
      structure[record].values[column] = values;
  }
  return structure;
}
