import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

/** A log that keeps to twice `maxBytes` on disk: itself, and its predecessor as `<path>.1`. */
export class LogFile {
  constructor(
    readonly path: string,
    private readonly maxBytes = 10 * 1024 * 1024,
  ) {
    mkdirSync(dirname(path), { recursive: true });
  }

  append(chunk: string | Buffer): void {
    try {
      const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
      if (size > 0 && size + Buffer.byteLength(chunk) > this.maxBytes) {
        renameSync(this.path, `${this.path}.1`);
      }
      appendFileSync(this.path, chunk);
    } catch {
      // A full disk must not take the supervisor down. Problems still reach the terminal.
    }
  }
}
