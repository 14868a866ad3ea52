import type { RecordName } from './field-places';
import { toLines, type Lines } from './lines';

// The first line lists the part's columns. Each then has a line of codes, and a line for each of its
// distinct values. A code is 0 for the next of those, or else counts into them from 1.

export interface CodedColumn {
  record: RecordName;
  /** Its number in the layout. */
  column: number;
  distinct: unknown[];
  codes: number[];
}

type Contents = [record: RecordName, column: number, distinct: number][];

export function codeValues(values: unknown[]): Pick<CodedColumn, 'distinct' | 'codes'> {
  const codeOfValue = new Map<unknown, number>();
  const codes = values.map((value) => {
    const code = codeOfValue.get(value) ?? 0;
    if (code === 0) codeOfValue.set(value, codeOfValue.size + 1);
    return code;
  });
  return { distinct: [...codeOfValue.keys()], codes };
}

export function writeValues(columns: CodedColumn[]): string {
  const contents: Contents = columns.map((it) => [it.record, it.column, it.distinct.length]);
  return toLines([contents, ...columns.flatMap(({ codes, distinct }) => [codes, ...distinct])]);
}

/** Gives a column's value by its rank: the number of earlier rows that have the column. */
export type ValueReader = (rank: number) => unknown;

export interface StoredColumn extends Pick<CodedColumn, 'record' | 'column'> {
  /** `isSparse` says that few values will be read. */
  open: (isSparse: boolean) => ValueReader;
  /** How many distinct values it has. */
  size: number;
  /** For each rank, which of them it is. */
  codes: () => Uint16Array;
  /** Which of them may hold the pieces. */
  mayHold: (pieces: string[]) => number[] | undefined;
}

export function readValues(lines: Lines): StoredColumn[] {
  let next = 1;
  return (lines.at(0) as Contents).map(([record, column, size]) => {
    const codesLine = next;
    next += 1 + size;
    let indexes: Uint16Array | undefined;
    const codes = () => (indexes ??= indexesOf(lines.at(codesLine) as number[]));
    const open = (isSparse: boolean): ValueReader => {
      const ofRank = codes();
      const distinctAt = lines.reader(isSparse, codesLine + 1, size);
      return (rank) => distinctAt(ofRank[rank] ?? 0);
    };
    const mayHold = (pieces: string[]) => lines.mayHold(pieces, codesLine + 1, size);
    return { record, column, open, size, codes, mayHold };
  });
}

function indexesOf(codes: number[]): Uint16Array {
  let next = 0;
  return new Uint16Array(codes.map((code) => (code === 0 ? next++ : code - 1)));
}
