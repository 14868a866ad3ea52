import { visible } from './visible';

export interface Column<Row> {
  title: string;
  /** Longer text is cut. The last column needs none: it is shown whole. */
  width?: number;
  text: (row: Row) => string;
}

type Output = NodeJS.WritableStream & { isTTY?: boolean };

/**
 * Prints batches of results as JSON Lines, or as a table on a terminal. It takes the next batch
 * only when the last is written, and stops quietly when the reader goes away, as `head` does.
 */
export async function printRows<Row>(
  batches: AsyncIterable<Row[]> | Iterable<Row[]>,
  columns: Column<Row>[],
  output: Output = process.stdout,
): Promise<void> {
  const tableLine = (text: (column: Column<Row>) => string) =>
    columns.map((column) => fit(visible(text(column)), column.width)).join('  ');
  const lineOf = (row: Row) =>
    output.isTTY ? tableLine((column) => column.text(row)) : JSON.stringify(row);
  let heading = output.isTTY ? `${tableLine(({ title }) => title.toUpperCase())}\n` : '';

  async function* texts() {
    for await (const rows of batches) {
      if (rows.length === 0) continue;
      yield `${heading}${rows.map(lineOf).join('\n')}\n`;
      heading = '';
    }
  }
  await printTexts(texts(), output);
}

/** Takes the next text only when the last is written, and stops quietly when the reader goes away. */
export async function printTexts(
  texts: AsyncIterable<string> | Iterable<string | Uint8Array>,
  output: Output = process.stdout,
): Promise<void> {
  // The callback of `write` gets the same error.
  output.on('error', () => undefined);
  for await (const text of texts) {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) =>
      output.write(text, resolve),
    );
    if (error?.code === 'EPIPE') return;
    if (error) throw error;
  }
}

function fit(text: string, width: number | undefined): string {
  if (width === undefined) return text;
  return text.length > width ? `${text.slice(0, width - 1)}…` : text.padEnd(width);
}
