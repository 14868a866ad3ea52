import { defaultSourceType, type SecurityEvent } from '@guardianx/contracts';
import { doubtsOf, parseLog, type LogRecord, type ParseContext } from '@guardianx/parsers';
import { nameOf } from '../input/open-file';
import { readRecords } from '../input/read-records';
import { note, type SkipReport } from '../output/notes';
import { sourceOf, type ParseOptions } from './options';

const advice = {
  unparsed: ', as are any others like it. Add --format raw if the whole file is plain text',
  unreadable_time: '. Others like it are not named. See --date-order and --timezone',
};

/** Reads and parses one file, and says on standard error where it had to leave out or assume. */
export class FileParser {
  readonly name: string;
  readonly source: string;
  private readonly doubts = new Set<string>();

  constructor(
    private readonly file: string,
    private readonly options: ParseOptions,
    private readonly skips: SkipReport,
  ) {
    this.name = nameOf(file);
    this.source = sourceOf(file, options);
  }

  records(onBytes?: (count: number) => void): AsyncIterable<LogRecord[]> {
    const { encoding, format } = this.options;
    const onSkip = (line: number, reason: string) => this.skips.add(this.name, line, reason);
    const onDoubt = (line: number, doubt: string) => this.doubt(line, doubt, doubt);
    return readRecords(this.file, { encoding, format, onSkip, onDoubt }, onBytes);
  }

  /** The events' ids count up from `firstId`. */
  parse(records: LogRecord[], receivedAt: number, firstId = 1): SecurityEvent[] {
    const {
      format = 'auto',
      sourceType = defaultSourceType,
      timezone,
      dateOrder,
      receivedAt: writtenAt,
    } = this.options;
    const context: ParseContext = {
      source: this.source,
      sourceType,
      format,
      timezone,
      dateOrder,
      receivedAt,
      writtenAt,
      metadata: {},
    };
    return records.map(({ text, line, header }, index) => {
      context.header = header;
      const event = parseLog(text, String(firstId + index), context);
      for (const { kind, text } of doubtsOf(event)) this.doubt(line, kind, text + advice[kind]);
      return event;
    });
  }

  /** Each kind of doubt is told once. */
  private doubt(line: number, kind: string, text: string): void {
    if (!this.doubts.has(kind)) note(`${this.name}:${line}: ${text}`);
    this.doubts.add(kind);
  }
}
