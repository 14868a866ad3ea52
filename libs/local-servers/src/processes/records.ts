import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isRunning, type ProcessIdentity } from './identity';

export interface ProcessRecord extends ProcessIdentity {
  name: string;
  /** Later stages depend on earlier ones, so they stop first. */
  stage?: number;
  /** The process is on its way out, and worth waiting for. */
  leaving?: boolean;
}

/**
 * A folder with one small file for each process, which outlives whoever wrote it.
 * It is synchronous so that nothing can come between starting a process and recording it.
 */
export class ProcessRecords {
  constructor(private readonly folder: string) {}

  write({ name, ...record }: ProcessRecord): void {
    mkdirSync(this.folder, { recursive: true });
    const file = this.fileOf(name);
    writeFileSync(`${file}.new`, JSON.stringify({ version: 1, ...record }));
    renameSync(`${file}.new`, file);
  }

  remove(name: string): void {
    rmSync(this.fileOf(name), { force: true });
  }

  /** The recorded processes that still run. */
  running(): ProcessRecord[] {
    return this.names().flatMap((name) => this.readIfRunning(name) ?? []);
  }

  removeEnded(): void {
    for (const name of this.names()) if (!this.readIfRunning(name)) this.remove(name);
  }

  private names(): string[] {
    mkdirSync(this.folder, { recursive: true });
    const files = readdirSync(this.folder).filter((file) => file.endsWith('.json'));
    return files.map((file) => basename(file, '.json'));
  }

  private readIfRunning(name: string): ProcessRecord | undefined {
    let record: ProcessRecord;
    try {
      record = { ...(JSON.parse(readFileSync(this.fileOf(name), 'utf8')) as ProcessRecord), name };
    } catch {
      // Removed a moment ago, or cut short by a power loss, which its process did not survive.
      return undefined;
    }
    return Number.isInteger(record.pid) && isRunning(record) ? record : undefined;
  }

  private fileOf(name: string): string {
    return join(this.folder, `${name}.json`);
  }
}
