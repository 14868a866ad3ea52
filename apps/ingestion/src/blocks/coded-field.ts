import { cell, isFacetField } from '@guardianx/contracts';
import { rankReader } from './column-ranks';
import { placesOf, type RecordName } from './field-places';
import { partOf, storedColumn, type LayoutPart, type OpenBlock } from './parts';
import type { StoredColumn } from './values-part';

/** The code of a row that lacks the field. */
export const missing = -1;

/** A field in which rows with the same code have the same value, so each need be read only once. */
export interface CodedField {
  codeAt: (row: number) => number;
  /** Every code is below this. */
  size: number;
  /** The codes of all values that hold the pieces, and maybe of others. Undefined if it cannot tell. */
  mayHold: (pieces: string[]) => number[] | undefined;
}

/** They go when the cache lets go of the column, whose size allows for them. */
const knownCodes = new WeakMap<StoredColumn, Int16Array>();

function codesOfRows(
  stored: StoredColumn,
  layout: LayoutPart[RecordName],
  count: number,
): Int16Array {
  const known = knownCodes.get(stored);
  if (known && known.length >= count) return known;
  const [rankOf, codeOfRank] = [rankReader(layout, stored.column), stored.codes()];
  const codes = new Int16Array(count).fill(missing);
  for (let row = 0; row < count; row++) {
    const rank = rankOf(row);
    if (rank !== undefined) codes[row] = codeOfRank[rank] ?? missing;
  }
  knownCodes.set(stored, codes);
  return codes;
}

function codedColumn({ count, parts }: OpenBlock, field: string): CodedField | undefined {
  const columns = placesOf(field).flatMap(({ record, key }) => {
    const layout = partOf(parts, 'layout')[record];
    const column = layout.keys.indexOf(key);
    return column < 0 ? [] : [{ layout, stored: storedColumn(parts, record, column) }];
  });
  const [only] = columns;
  if (!only?.stored || columns.length > 1) return undefined;

  const { layout, stored } = only;
  const codes = codesOfRows(stored, layout, count);
  return { codeAt: (row) => codes[row] ?? missing, size: stored.size, mayHold: stored.mayHold };
}

/** Where the block has no codes for a field, each row is its own. */
export function codedField(block: OpenBlock, field: string): CodedField {
  const { count, facets, parts } = block;
  if (isFacetField(field)) {
    const values = facets.map((facet) => facet[field]?.toLowerCase() ?? '');
    return {
      codeAt: (row) => cell(parts.index.facetOfRow, row),
      size: values.length,
      mayHold: (pieces) =>
        values.flatMap((value, code) => (pieces.every((it) => value.includes(it)) ? code : [])),
    };
  }
  const lines = field === 'message' ? parts.messages : undefined;
  return (
    codedColumn(block, field) ?? {
      codeAt: (row) => row,
      size: count,
      mayHold: (pieces) => lines?.mayHold(pieces, 0, count),
    }
  );
}
