import { cell, facetFields } from '@guardianx/contracts';
import { placesOf } from './field-places';
import { partOf, storedColumn, type OpenBlock } from './parts';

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

const cannotTell = () => undefined;

function codedColumn({ count, parts }: OpenBlock, field: string): CodedField | undefined {
  const columns = placesOf(field).flatMap(({ record, key }) => {
    const layout = partOf(parts, 'layout')[record];
    const column = layout.keys.indexOf(key);
    return column < 0 ? [] : [{ layout, column, stored: storedColumn(parts, record, column) }];
  });
  const [only] = columns;
  if (!only?.stored || columns.length > 1) return undefined;

  const { layout, column, stored } = only;
  const shapeHasIt = layout.shapes.map((shape) => shape.includes(column));
  const codeOfRank = stored.codes();
  const codes = new Int32Array(count).fill(missing);
  for (let row = 0, rank = 0; row < count; row++)
    if (shapeHasIt[layout.shapeOfRow[row] ?? 0]) codes[row] = codeOfRank[rank++] ?? missing;
  return { codeAt: (row) => codes[row] ?? missing, size: stored.size, mayHold: stored.mayHold };
}

/** Where the block has no codes for a field, each row is its own. */
export function codedField(block: OpenBlock, field: string): CodedField {
  const { count, facets, parts } = block;
  if (facetFields.some((name) => name === field)) {
    const { facetOfRow } = parts.index;
    return { codeAt: (row) => cell(facetOfRow, row), size: facets.length, mayHold: cannotTell };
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
