import type { SecurityEvent } from '@guardianx/contracts';
import { hasFlag, parseLog } from '@guardianx/parsers';
import { nameOf } from '../input/open-text';
import { readRecords } from '../input/read-records';
import type { LogRecord } from '../input/splitter';
import { note, type SkipReport } from '../output/notes';
import { sourceOf, type FileOptions } from './options';

const unreadableTime =
  'the time here, and perhaps below, is impossible or ambiguous, so the time of receipt is used. ' +
  'Write times as in 2026-03-14T09:00:00Z';

/** Reads and parses one file, and says on standard error where it had to leave out or assume. */
export class FileParser {
  readonly name: string;
  readonly source: string;
  private timeDoubted = false;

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
      onDoubt: (line, doubt) => note(`${this.name}:${line}: ${doubt}`),
    });
  }

  /** The events' ids count up from `firstId`. */
  parse(records: LogRecord[], receivedAt: number, firstId = 1): SecurityEvent[] {
    const { format, sourceType, timezone } = this.options;
    const context = { source: this.source, sourceType, format, timezone, receivedAt, metadata: {} };
    return records.map(({ text, line }, index) => {
      const event = parseLog(text, String(firstId + index), context);
      if (!this.timeDoubted && hasFlag(event.fields, 'unreadable_time')) {
        this.timeDoubted = true;
        note(`${this.name}:${line}: ${unreadableTime}`);
      }
      return event;
    });
  }
}
