import { limits } from '@guardianx/contracts';
import {
  closesBadly,
  endsInsideQuotes,
  fieldsDirective,
  splitCells,
  splitHeader,
} from '../formats/csv/cells';
import { LineSplitter } from './line-splitter';
import { isTooLong, type LogRecord, type SplitOptions } from './splitter';

/** Spreadsheets save a row with nothing in it as its delimiters. */
export const emptyRow = /^(?:[\s,;|]|"")*$/;

const strayQuote =
  'a quote opens here and seems not to be closed, so the lines up to the next quote are one row';
const tooManyCells =
  'this row has more cells than the header, so values may be in the wrong columns. Put quotes around a cell that holds the delimiter';
const newHeader = 'this is read as a new header, for the rows below it';

function columnsOf(header: string) {
  const columns = splitHeader(header);
  return { ...columns, known: new Set(columns.names) };
}

/** Cuts the lines below a header into rows. A quoted cell may hold line breaks. */
export class CsvSplitter extends LineSplitter {
  private columns: ReturnType<typeof columnsOf>;
  private row: LogRecord | undefined;

  constructor(
    private header: LogRecord,
    lineEnd: '\n' | '\r',
    options: SplitOptions,
  ) {
    super(lineEnd, options);
    this.columns = columnsOf(header.text);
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
    if (!this.row && this.takeHeader(text, line)) return undefined;
    const { delimiter, names } = this.columns;
    const row = this.row ?? { text, line };
    if (this.row && row.text.length <= limits.logBytes) row.text += `\n${text}`;
    if (this.row && closesBadly(text, delimiter)) this.options.onDoubt?.(row.line, strayQuote);
    // The end of a line that is too long may be gone, so its quotes tell nothing.
    const goesOn = !isTooLong(text) && endsInsideQuotes(text, delimiter, row === this.row);
    this.row = goesOn ? row : undefined;
    const record = goesOn ? undefined : super.take(row.text, row.line);
    if (!record || emptyRow.test(record.text)) return undefined;
    if (splitCells(record.text, delimiter).slice(names.length).some(Boolean)) {
      this.options.onDoubt?.(record.line, tooManyCells);
    }
    return { ...record, header: this.header.text };
  }

  /** Files that were joined have a header each, perhaps with other columns. True for no row. */
  private takeHeader(text: string, line: number): boolean {
    if (text === this.header.text) return true;
    const isDirective = text.startsWith('#') && fieldsDirective.test(this.header.text);
    const isHeader = isDirective ? fieldsDirective.test(text) : this.sharesNames(text);
    if (isHeader) [this.header, this.columns] = [{ text, line }, columnsOf(text)];
    if (isHeader && !isDirective) this.options.onDoubt?.(line, newHeader);
    return isHeader || isDirective;
  }

  /** A value may happen to be a column's name, but not most of a row's values. */
  private sharesNames(text: string): boolean {
    if (/\d/.test(text) || isTooLong(text)) return false;
    const cells = new Set(splitHeader(text).names);
    const shared = [...cells].filter((cell) => cell !== '' && this.columns.known.has(cell)).length;
    return shared >= 2 && shared * 2 > cells.size;
  }
}
