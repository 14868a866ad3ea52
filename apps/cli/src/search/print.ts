import { defaultColumns, type FieldValue, type SecurityEvent } from '@guardianx/contracts';
import { fieldReader } from '@guardianx/detection';
import { printRows, printTexts, type Column } from '../output/print-rows';
import { visible } from '../output/visible';

type Row = Record<string, FieldValue | undefined>;

const widths = new Map(
  Object.entries({ timestamp: 24, receivedAt: 24, severity: 13, message: 80 }),
);
const usualWidth = 24;

type Batches<T> = AsyncIterable<T[]> | Iterable<T[]>;

/** JSON leaves some control characters as they are, and a pipe may well end at a terminal. */
async function* jsonLines(batches: Batches<object>): AsyncGenerator<string> {
  for await (const rows of batches) {
    yield rows.map((row) => `${visible(JSON.stringify(row))}\n`).join('');
  }
}

const print = <T extends object>(batches: Batches<T>, columns: Column<T>[]) =>
  process.stdout.isTTY ? printRows(batches, columns) : printTexts(jsonLines(batches));

/** Whole events in JSON Lines and the usual columns in a table, unless `chosen` names the fields. */
export function printEvents(
  pages: AsyncIterable<SecurityEvent[]>,
  chosen: string[] | undefined,
): Promise<void> {
  if (!chosen && !process.stdout.isTTY) return printTexts(jsonLines(pages));

  const fields = chosen ?? defaultColumns;
  const readers = fields.map((name) => [name, fieldReader(name)] as const);
  const columns = fields.map((name, index): Column<Row> => ({
    title: name,
    width: index < fields.length - 1 ? (widths.get(name) ?? usualWidth) : undefined,
    text: (row) => [row[name] ?? []].flat().join(', '),
  }));
  const rowOf = (event: SecurityEvent): Row =>
    Object.fromEntries(readers.map(([name, read]) => [name, read(event)]));
  async function* rows() {
    for await (const page of pages) yield page.map(rowOf);
  }
  return print(rows(), columns);
}

export function printCounts(field: string, values: { value: string; count: number }[]) {
  return print(
    [values],
    [
      { title: 'Count', width: 13, text: ({ count }) => count.toLocaleString('en') },
      { title: field, text: ({ value }) => value },
    ],
  );
}
