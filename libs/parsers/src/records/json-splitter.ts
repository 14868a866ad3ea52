import { limits } from '@guardianx/contracts';
import { isTooLong, tooLong, type LogRecord, type OnSkip, type Splitter } from './splitter';

const isSpace = (character: string) => character <= ' ' || character === '\uFEFF';

/**
 * Cuts JSON that is not one record to a line: arrays of logs, and objects that are indented or
 * back to back. It only finds where each log ends and drops the spaces between tokens. The text
 * is never parsed and written again, which would round large numbers.
 */
export class JsonSplitter implements Splitter {
  private line = 1;
  private inArray = false;
  private depth = 0;
  private inString = false;
  private escaped = false;
  private record: LogRecord | undefined;
  /** Thrown at the next call, so that the logs before the fault are still delivered. */
  private fault: Error | undefined;

  constructor(private readonly onSkip: OnSkip) {}

  push(text: string): LogRecord[] {
    const records: LogRecord[] = [];
    if (this.fault) throw this.fault;
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      const character = text.charAt(at);
      if (character === '\n') this.line++;
      if (!this.inString && isSpace(character)) {
        this.keep(text, from, at);
        from = at + 1;
      } else if (this.record) {
        if (!this.closes(character)) continue;
        this.keep(text, from, at + 1);
        this.finish(this.record, records);
      } else if (this.readBetweenLogs(character)) {
        from = at;
      } else {
        this.fault = new Error(`line ${this.line}: expected a JSON object, and found ${character}`);
        return records;
      }
    }
    this.keep(text, from, text.length);
    return records;
  }

  end(): LogRecord[] {
    if (this.fault) throw this.fault;
    if (this.record) throw new Error(`line ${this.record.line}: this JSON record never ends`);
    if (this.inArray) throw new Error('the JSON array never ends, so the file is incomplete');
    return [];
  }

  private readBetweenLogs(character: string): boolean {
    if (character === '{' || (character === '"' && this.inArray)) {
      this.record = { text: '', line: this.line };
      this.closes(character);
    } else if (character === (this.inArray ? ']' : '[')) this.inArray = !this.inArray;
    else return character === ',';
    return true;
  }

  /** Follows one character of a log, and answers whether it was the last. */
  private closes(character: string): boolean {
    if (this.escaped) this.escaped = false;
    else if (character === '"') this.inString = !this.inString;
    else if (this.inString) this.escaped = character === '\\';
    else if (character === '{' || character === '[') this.depth++;
    else if (character === '}' || character === ']') this.depth--;
    return this.depth === 0 && !this.inString;
  }

  private keep(text: string, from: number, to: number): void {
    const { record } = this;
    if (record && to > from && record.text.length <= limits.logBytes) {
      record.text += text.slice(from, to);
    }
  }

  private finish({ text, line }: LogRecord, records: LogRecord[]): void {
    this.record = undefined;
    if (isTooLong(text)) {
      this.onSkip(line, tooLong);
      return;
    }
    try {
      const value: unknown = JSON.parse(text);
      const log = typeof value === 'string' ? value : text;
      if (log.trim() !== '') records.push({ text: log, line });
    } catch {
      this.onSkip(line, 'the record that starts here is not valid JSON');
    }
  }
}
