import { limits } from '@guardianx/contracts';
import { isTooLong, tooLong, type LogRecord, type SplitOptions, type Splitter } from './splitter';

/** A crash or a rotation leaves NULs before a line, and joining files leaves byte order marks. */
export const padding = /^[\0\uFEFF]+/;

export class LineSplitter implements Splitter {
  private line = 1;
  private unfinished = '';

  constructor(
    private readonly lineEnd: '\n' | '\r',
    protected readonly options: SplitOptions,
  ) {}

  push(text: string): LogRecord[] {
    const lines = text.split(this.lineEnd);
    const rest = lines.pop() ?? '';
    const records: LogRecord[] = [];
    for (const end of lines) {
      const whole = this.unfinished + end;
      this.unfinished = '';
      const log = (whole.endsWith('\r') ? whole.slice(0, -1) : whole).replace(padding, '');
      const record = this.take(log, this.line++);
      if (record) records.push(record);
    }
    // Of an endless line, only enough is kept to know that it is too long.
    if (this.unfinished === '') this.unfinished = rest.replace(padding, '');
    else if (this.unfinished.length <= limits.logBytes + 1) this.unfinished += rest;
    return records;
  }

  end(): LogRecord[] {
    return this.push(this.lineEnd);
  }

  /** The log that this line is, if any. */
  protected take(text: string, line: number): LogRecord | undefined {
    if (isTooLong(text)) this.options.onSkip(line, tooLong);
    else if (text.trim() !== '') return { text, line };
    return undefined;
  }
}
