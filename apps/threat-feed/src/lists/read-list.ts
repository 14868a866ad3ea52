import { limits, type Indicator, type ListReading } from '@guardianx/contracts';
import { whyTooBroad } from '@guardianx/detection';
import { endsInsideQuotes } from '@guardianx/parsers';
import { SeenTexts } from '../indicators/seen-texts';
import { headLines, holdsIndicator, isBlank, isComment, layoutOf, type Layout } from './layout';
import { linesOf, ListError, longestLine, type Line } from './lines';
import { readPlainLine, readTableRow, type Finding } from './read-row';

interface Placed {
  line: number;
  finding: Finding;
}

const tooLong = `The line is longer than ${longestLine / 1024} KiB`;

/** Turns lines into findings. It has a state, since a quoted cell may hold line breaks. */
class RowReader {
  private open: Line | undefined;

  constructor(private readonly layout: Layout) {}

  read(line: Line): Placed[] {
    const row = this.join(line);
    return row ? this.findingsOf(row).map((it) => ({ line: row.number, finding: vetted(it) })) : [];
  }

  end(): void {
    if (this.open)
      throw new ListError(`Line ${this.open.number}: a quote opens here and never closes`);
  }

  /** Gives a row once it is whole. */
  private join({ number, text }: Line): Line | undefined {
    const { open, layout } = this;
    const delimiter = layout.table?.delimiter ?? layout.delimiter;
    if (!open && (isBlank(text) || isComment(text, delimiter))) return undefined;
    const row = open ? { number: open.number, text: `${open.text}\n${text}` } : { number, text };
    const goesOn = delimiter !== undefined && endsInsideQuotes(text, delimiter, open !== undefined);
    this.open = goesOn ? row : undefined;
    return goesOn ? undefined : row;
  }

  private findingsOf({ number, text }: Line): Finding[] {
    const { table, delimiter } = this.layout;
    if (text.length > longestLine) return [tooLong];
    if (!table) return readPlainLine(text, delimiter);
    // Files that were joined have a header each.
    if (text === table.header.text) return [];
    if (number < table.header.number)
      return holdsIndicator(text) ? [`It is above the header, on line ${table.header.number}`] : [];
    return table.names.length > 1 ? readTableRow(text, table) : readPlainLine(text, undefined);
  }
}

function vetted(finding: Finding): Finding {
  if (typeof finding === 'string') return finding;
  const reason = whyTooBroad(finding);
  return reason ? `${finding.value} would match ordinary traffic. ${reason}` : finding;
}

async function layoutIn(bytes: Uint8Array): Promise<Layout> {
  const head: Line[] = [];
  for await (const lines of linesOf(bytes)) {
    head.push(...lines.filter(({ text }) => !isBlank(text)));
    if (head.length >= headLines) break;
  }
  return layoutOf(head.slice(0, headLines));
}

async function* findingsIn(bytes: Uint8Array, layout: Layout): AsyncGenerator<Placed[]> {
  const rows = new RowReader(layout);
  for await (const lines of linesOf(bytes)) yield lines.flatMap((line) => rows.read(line));
  rows.end();
}

/** Reads a list a little at a time, so that a long one neither fills memory nor holds up the API. */
export async function* indicatorsIn(bytes: Uint8Array): AsyncGenerator<Indicator> {
  for await (const findings of findingsIn(bytes, await layoutIn(bytes)))
    for (const { finding } of findings) if (typeof finding !== 'string') yield finding;
}

const [sampleSize, errorsShown] = [20, 100];

/** Says what `indicatorsIn` would give, and what it would leave out. Throws a `ListError`. */
export async function surveyList(bytes: Uint8Array): Promise<ListReading> {
  const layout = await layoutIn(bytes);
  const values = new SeenTexts();
  const reading: ListReading = {
    indicatorCount: 0,
    byType: {},
    duplicates: 0,
    columns: layout.table?.values.map((at) => layout.table?.names[at] ?? '') ?? [],
    sample: [],
    errorCount: 0,
    errors: [],
  };
  for await (const findings of findingsIn(bytes, layout)) {
    for (const { line, finding } of findings) {
      if (typeof finding === 'string') {
        if (reading.errorCount++ < errorsShown) reading.errors.push({ line, reason: finding });
      } else if (values.has(finding.value)) reading.duplicates++;
      else {
        values.add(finding.value);
        reading.byType[finding.type] = (reading.byType[finding.type] ?? 0) + 1;
        if (reading.indicatorCount++ < sampleSize) reading.sample.push({ line, ...finding });
      }
    }
    if (values.size > limits.indicatorsPerList)
      throw new ListError(`A list may hold ${limits.indicatorsPerList} indicators at most`, true);
  }
  return reading;
}
