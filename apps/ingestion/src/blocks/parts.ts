import type { RecordColumns, StructureColumns, TextColumns } from '@guardianx/contracts';
import { hashText } from '@guardianx/detection';
import { placesOf, records, type RecordName } from './field-places';
import { restoreIds, restoreText, restoreTimes, restoreValues, type ShortIds, type ShortText, type ShortValues } from './shorthand';

export interface BlockIndex {
  times: number[];
  facetOfRow: number[];
}

type OriginPart = Pick<StructureColumns, 'ids' | 'receivedAt' | 'formats'>;

/** Which keys each row has. */
export type LayoutPart = Record<RecordName, Omit<RecordColumns, 'values'>>;

/** The parts as they are packed. */
export interface StoredParts {
  index: { timeSteps: number[]; facetOfRow: number[] };
  text: ShortText;
  origin: Omit<OriginPart, 'ids'> & { ids: ShortIds };
  layout: LayoutPart;
  [values: `values${number}`]: [record: RecordName, column: number, values: ShortValues][];
}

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
  switch (name) {
    case 'index': {
      const { timeSteps, facetOfRow } = stored as StoredParts['index'];
      return { times: restoreTimes(timeSteps), facetOfRow };
    }
    case 'text':
      return restoreText(stored as ShortText);
    case 'origin': {
      const origin = stored as StoredParts['origin'];
      return { ...origin, ids: restoreIds(origin.ids) };
    }
    case 'layout':
    case 'structure':
      return stored;
    default:
      return (stored as StoredParts[typeof name]).map(([record, column, values]) => [record, column, restoreValues(values)]);
  }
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
