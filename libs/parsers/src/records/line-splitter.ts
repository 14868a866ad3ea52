import { limits } from '@guardianx/contracts';
import { isTooLong, tooLong, type LogRecord, type OnSkip, type Splitter } from './splitter';

/** A crash or a rotation leaves NULs before a line, and joining files leaves byte order marks. */
const padding = /^[\0\uFEFF]+/;

export class LineSplitter implements Splitter {
  private line = 1;
  private unfinished = '';

  constructor(
    private readonly lineEnd: '\n' | '\r',
    private readonly onSkip: OnSkip,
  ) {}

  push(text: string): LogRecord[] {
    const lines = (this.unfinished + text).split(this.lineEnd);
    // Of an endless line, only enough is kept to know that it is too long.
    this.unfinished = (lines.pop() ?? '').replace(padding, '').slice(0, limits.logBytes + 2);

    const records: LogRecord[] = [];
    for (const whole of lines) {
      const line = this.line++;
      const log = (whole.endsWith('\r') ? whole.slice(0, -1) : whole).replace(padding, '');
      if (isTooLong(log)) this.onSkip(line, tooLong);
      else if (log.trim() !== '') records.push({ text: log, line });
    }
    return records;
  }

  end(): LogRecord[] {
    return this.push(this.lineEnd);
  }
}
