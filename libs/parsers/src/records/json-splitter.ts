import { limits } from '@guardianx/contracts';
import { isTooLong, tooLong, type LogRecord, type SplitOptions, type Splitter } from './splitter';
import { opensWrapper, otherKeysOf } from './wrappers';

const isSpace = (character: string) => character <= ' ' || character === '\uFEFF';
const plainText = /[^"\\\n]*/y;
/** Of an object's lists, only the first few are tried as a wrapper's. */
const mostLists = 8;

interface Open extends LogRecord {
  lists: number;
  unwrapped: boolean;
}

/**
 * Cuts JSON that is not one record to a line: arrays of logs, wrappers around them, and objects
 * that are indented or back to back. It only finds where each log ends and drops the spaces
 * between tokens. The text is never parsed and written again, which would round large numbers.
 */
export class JsonSplitter implements Splitter {
  private line = 1;
  private inArray = false;
  private depth = 0;
  private inString = false;
  private escaped = false;
  private previous = '';
  private record: Open | undefined;
  /** Set aside while the logs in its list are read. */
  private wrapper: Open | undefined;
  /** Thrown at the next call, so that the logs before the fault are still delivered. */
  private fault: Error | undefined;

  constructor(private readonly options: SplitOptions) {}

  push(text: string): LogRecord[] {
    const records: LogRecord[] = [];
    if (this.fault) throw this.fault;
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      if (this.inString && !this.escaped) {
        plainText.lastIndex = at;
        plainText.test(text);
        at = plainText.lastIndex;
        if (at === text.length) break;
      }
      const character = text.charAt(at);
      if (character === '\n') this.line++;
      if (!this.inString && isSpace(character)) {
        this.keep(text, from, at);
        from = at + 1;
        continue;
      }
      if (this.mayStartList(character)) {
        this.keep(text, from, at);
        from = at;
        this.tryUnwrapping();
      }
      this.previous = character;
      if (this.record) {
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
    if (this.inArray || this.wrapper) {
      throw new Error('the JSON array never ends, so the file is incomplete');
    }
    return [];
  }

  private mayStartList(character: string): boolean {
    const atFirstItem = this.depth === 2 && this.previous === '[' && !this.inString;
    return atFirstItem && !this.wrapper && (character === '{' || character === ']');
  }

  private tryUnwrapping(): void {
    const { record } = this;
    if (!record || ++record.lists > mostLists || !opensWrapper(record.text)) return;
    record.unwrapped = true;
    [this.wrapper, this.record, this.depth] = [record, undefined, 0];
  }

  private readBetweenLogs(character: string): boolean {
    if (character === '{' || (character === '"' && (this.inArray || this.wrapper))) {
      this.record = { text: '', line: this.line, lists: 0, unwrapped: false };
      this.closes(character);
    } else if (this.wrapper) {
      if (character !== ']') return character === ',';
      [this.record, this.wrapper, this.depth] = [this.wrapper, undefined, 1];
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

  private finish({ text, line, unwrapped }: Open, records: LogRecord[]): void {
    const { onSkip, onDoubt } = this.options;
    this.record = undefined;
    if (isTooLong(text)) {
      onSkip(line, tooLong);
    } else if (unwrapped) {
      const [key] = otherKeysOf(text);
      if (key !== undefined)
        onDoubt?.(
          line,
          `keys beside the list of logs, such as "${key.slice(0, 64)}", are part of no log`,
        );
    } else {
      const log = logIn(text);
      if (log === undefined) onSkip(line, 'the record that starts here is not valid JSON');
      else if (log.trim() !== '') records.push({ text: log, line });
    }
  }
}

/** A string in an array is a line of text. */
function logIn(json: string): string | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return typeof value === 'string' ? value : json;
  } catch {
    return undefined;
  }
}
