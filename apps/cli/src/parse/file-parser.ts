import type { SecurityEvent } from '@guardianx/contracts';
import { hasFlag, parseLog } from '@guardianx/parsers';
import { nameOf } from '../input/open-text';
import { readRecords } from '../input/read-records';
import type { LogRecord } from '@guardianx/parsers';
import { note, type SkipReport } from '../output/notes';
import { sourceOf, type FileOptions } from './options';

const unreadableTime =
  'this time is impossible or ambiguous, so the time of receipt is used, here and for any others ' +
  'like it. Write times as in 2026-03-14T09:00:00Z';
const unknownFormat =
  'this is not syslog or valid JSON, so it is kept as raw text, as are any others like it. ' +
  'Add --format raw if the whole file is plain text';

/** Reads and parses one file, and says on standard error where it had to leave out or assume. */
export class FileParser {
  readonly name: string;
  readonly source: string;
  private readonly doubts = new Set<string>();

  constructor(
    private readonly file: string,
    private readonly options: FileOptions,
    private readonly skips: SkipReport,
  ) {
    this.name = nameOf(file);
    this.source = sourceOf(file, options);
  }

  records(onBytes?: (count: number) => void): AsyncIterable<LogRecord[]> {
    return readRecords(this.file, {
      encoding: this.options.encoding,
      onBytes,
      onSkip: (line, reason) => this.skips.add(this.name, line, reason),
      onDoubt: (line, doubt) => this.doubt(line, doubt),
    });
  }

  /** The events' ids count up from `firstId`. */
  parse(records: LogRecord[], receivedAt: number, firstId = 1): SecurityEvent[] {
    const { format, sourceType, timezone } = this.options;
    const context = { source: this.source, sourceType, format, timezone, receivedAt, metadata: {} };
    return records.map(({ text, line }, index) => {
      const event = parseLog(text, String(firstId + index), context);
      if (hasFlag(event.fields, 'unreadable_time')) this.doubt(line, unreadableTime);
      if (event.format === 'raw' && format !== 'raw') this.doubt(line, unknownFormat);
      return event;
    });
  }

  private doubt(line: number, text: string): void {
    if (!this.doubts.has(text)) note(`${this.name}:${line}: ${text}`);
    this.doubts.add(text);
  }
}
