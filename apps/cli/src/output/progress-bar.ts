import { clearLine } from './notes';

const barWidth = 24;

/** Redraws one line on a terminal. Anywhere else it writes a new line now and then. */
export class ProgressBar {
  private readonly intervalMs = process.stderr.isTTY ? 100 : 10_000;
  private drawnAt = process.stderr.isTTY ? 0 : Date.now();

  /** `share` runs from 0 to 1, and is undefined where the total is not known. */
  show(share: number | undefined, label: string): void {
    if (Date.now() - this.drawnAt < this.intervalMs) return;
    this.drawnAt = Date.now();
    const text = share === undefined ? label : `${barOf(Math.min(share, 1))}  ${label}`;
    process.stderr.write(process.stderr.isTTY ? clearLine() + text : `${text}\n`);
  }

  clear(): void {
    process.stderr.write(clearLine());
  }
}

function barOf(share: number): string {
  const bar = '█'.repeat(Math.floor(share * barWidth)).padEnd(barWidth, '░');
  return `${bar} ${String(Math.floor(share * 100)).padStart(3)}%`;
}
