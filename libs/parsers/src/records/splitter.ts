import { limits, type FormatChoice } from '@guardianx/contracts';

/** One log, and the line of its file on which it starts. */
export interface LogRecord {
  text: string;
  line: number;
  /** For a row of CSV: its file's header line. */
  header?: string;
}

/** Told of each log that is left out. */
export type OnSkip = (line: number, reason: string) => void;

export interface SplitOptions {
  /** The format that the logs are said to have. */
  format?: FormatChoice;
  onSkip: OnSkip;
  /** Told of something that is kept or passed over, but may not be what its writer meant. */
  onDoubt?: (line: number, doubt: string) => void;
}

/** Cuts text into logs, wherever its pieces happen to end. */
export interface Splitter {
  push(text: string): LogRecord[];
  end(): LogRecord[];
}

export const tooLong = `longer than the limit of ${limits.logBytes / 1024} KiB for one log`;

/** No character takes more than three bytes for each of its code units. */
export const isTooLong = (text: string): boolean =>
  text.length * 3 > limits.logBytes && new TextEncoder().encode(text).length > limits.logBytes;
