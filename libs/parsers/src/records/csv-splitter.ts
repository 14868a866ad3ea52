import { limits } from '@guardianx/contracts';
import { endsInsideQuotes, splitHeader } from '../formats/csv/cells';
import { LineSplitter } from './line-splitter';
import { isTooLong, type LogRecord, type SplitOptions } from './splitter';

/** Spreadsheets save a row with nothing in it as its delimiters. */
export const emptyRow = /^(?:[\s,;|]|"")*$/;

/** Cuts the lines below a header into rows. A quoted cell may hold line breaks. */
export class CsvSplitter extends LineSplitter {
  private readonly delimiter: string;
  private row: LogRecord | undefined;

  constructor(
    private readonly header: LogRecord,
    lineEnd: '\n' | '\r',
    options: SplitOptions,
  ) {
    super(lineEnd, options);
    this.delimiter = splitHeader(header.text).delimiter;
  }

  override end(): LogRecord[] {
    const records = super.end();
    if (this.row) {
      throw new Error(
        `line ${this.row.line}: a quote opens here and never closes, so no row from here on was read`,
      );
    }
    return records;
  }

  protected override take(text: string, line: number): LogRecord | undefined {
    if (line <= this.header.line) return undefined;
    const row = this.row ?? { text, line };
    if (this.row && row.text.length <= limits.logBytes) row.text += `\n${text}`;
    // The end of a line that is too long may be gone, so its quotes tell nothing.
    const goesOn = !isTooLong(text) && endsInsideQuotes(text, this.delimiter, row === this.row);
    this.row = goesOn ? row : undefined;
    if (goesOn || row.text === this.header.text) return undefined;
    const record = super.take(row.text, row.line);
    return record && !emptyRow.test(record.text)
      ? { ...record, header: this.header.text }
      : undefined;
  }
}
