import {
  cell,
  columnByRow,
  eventBuilder,
  fromRuns,
  messageAt,
  type Fields,
  type SecurityEvent,
} from '@guardianx/contracts';
import { unpack } from '@guardianx/platform/packing';
import { assertKnownFormat, type BlockHeader, type PackedParts } from './block';
import type { Facet } from './facets';
import { placesOf } from './field-places';
import { readPart, structureOf, type PartName, type Parts } from './parts';

export interface OpenBlock {
  facets: Facet[];
  parts: Parts;
}

const noText = { rawLogs: [], messages: [] };

/** The whole events of some rows, in the order given. The block must have all its parts. */
export function eventsAt({ facets, parts }: OpenBlock, rows: number[]): SecurityEvent[] {
  const { times, facetOfRow } = parts.index;
  const build = eventBuilder(parts.text ?? noText, structureOf(parts), new Set(rows));
  return rows.map((row) => {
    const { source, sourceType, category, severity } = cell(facets, cell(facetOfRow, row));
    const timestamp = new Date(cell(times, row)).toISOString();
    return build(row, { timestamp, source, sourceType, category, severity });
  });
}

export function decodeBlock({
  v,
  facets,
  columns,
}: Pick<BlockHeader, 'v' | 'facets'> & { columns: PackedParts }): SecurityEvent[] {
  assertKnownFormat({ v });
  const parts = Object.fromEntries(
    Object.entries(columns).map(([name, bytes]) => [name, readPart(name as PartName, unpack(bytes))]),
  ) as unknown as Parts;
  return eventsAt({ facets: JSON.parse(facets) as Facet[], parts }, [...parts.index.times.keys()]);
}

/**
 * Shows a row as an event that has only `fields`, so that the predicates and readers of rules can
 * run on columns. It is the same object every time, and good until the next call.
 */
export function rowViewer(
  { facets, parts }: OpenBlock,
  fields: readonly string[],
): (row: number) => SecurityEvent {
  const { times, facetOfRow } = parts.index;
  const { text = noText } = parts;
  const structure = structureOf(parts);
  const view = { status: 'active', fields: {} as Fields, details: {}, metadata: {} } as SecurityEvent;

  const copy = (target: object, key: string, valueAt: (row: number) => unknown) => {
    // An own key, or assigning to `__proto__` would not store it.
    Object.defineProperty(target, key, { value: undefined, writable: true });
    return (row: number) => void ((target as Record<string, unknown>)[key] = valueAt(row));
  };
  const byRow = (values: unknown[]) => (row: number) => values[row];

  const ownReader = (field: string): ((row: number) => unknown) | undefined => {
    switch (field) {
      case 'timestamp':
        return (row) => new Date(cell(times, row)).toISOString();
      case 'source':
      case 'sourceType':
      case 'category':
      case 'severity':
        return (row) => cell(facets, cell(facetOfRow, row))[field];
      case 'message':
        return (row) => messageAt(text, row);
      case 'rawLog':
        return byRow(text.rawLogs);
      case 'id':
        return byRow(structure.ids);
      case 'receivedAt':
        return byRow(fromRuns(structure.receivedAt));
      case 'format':
        return byRow(fromRuns(structure.formats));
      default:
        return undefined;
    }
  };

  const copiers = fields.flatMap((field) => {
    const own = ownReader(field);
    if (own) return [copy(view, field, own)];
    return placesOf(field).flatMap(({ record, key }) => {
      const values = columnByRow(structure[record], key);
      return values ? [copy(view[record], key, byRow(values))] : [];
    });
  });
  return (row) => {
    for (const copier of copiers) copier(row);
    return view;
  };
}
