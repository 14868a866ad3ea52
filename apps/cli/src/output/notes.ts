import { visible } from './visible';

/** Returns to the start of the line and erases it, in case a progress bar is there. */
export const clearLine = (): string => (process.stderr.isTTY ? '\r\x1b[K' : '');

/** One line on standard error, where it stays out of the results. */
export function note(text: string): void {
  process.stderr.write(`${clearLine()}${visible(text)}\n`);
}

const namedSkips = 20;

/** Names the logs that were left out, and makes the command fail once it has done the rest. */
export class SkipReport {
  count = 0;

  add(file: string, line: number, reason: string): void {
    process.exitCode = 1;
    if (++this.count <= namedSkips) note(`${file}:${line}: left out: ${reason}`);
  }

  close(): void {
    if (this.count > namedSkips) note(`${this.count - namedSkips} more logs were left out.`);
  }
}
