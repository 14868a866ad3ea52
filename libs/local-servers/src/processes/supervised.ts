import { setTimeout as sleep } from 'node:timers/promises';
import { Child } from './child';
import type { LogFile } from './log-file';
import type { Program, Progress } from './program';
import type { ProcessRecords } from './records';

const firstDelayMs = 500;
const longestDelayMs = 30_000;
/** A run that lasts this long was healthy, so the next delay is the first one again. */
const healthyMs = 60_000;

interface Surroundings {
  stage: number;
  log: LogFile;
  records: ProcessRecords;
  note: Progress['note'];
}

/** A program that is kept running from `start` to `stop`. */
export class Supervised {
  private child: Child | undefined;
  private wanted = new AbortController();

  constructor(
    private readonly program: Program,
    private readonly surroundings: Surroundings,
  ) {}

  /** Resolves when it is ready. A program that cannot start at all is not tried again. */
  async start(): Promise<void> {
    this.wanted = new AbortController();
    const { signal } = this.wanted;
    const child = this.launch();
    if (!(await child.becomesReady())) {
      throw new Error(
        `Could not start ${this.program.title} (${await child.ended}).\n` +
          `Its log is ${this.surroundings.log.path}`,
      );
    }
    void this.keepRunning(child, signal);
  }

  async stop(): Promise<void> {
    this.wanted.abort();
    await this.child?.stop();
    this.surroundings.records.remove(this.program.name);
  }

  private launch(): Child {
    const { log, note, records, stage } = this.surroundings;
    this.child = new Child(this.program, log, note);
    const { identity } = this.child;
    if (identity) records.write({ ...identity, name: this.program.name, stage });
    return this.child;
  }

  private async keepRunning(first: Child, signal: AbortSignal): Promise<void> {
    const { title } = this.program;
    const { note } = this.surroundings;
    let child = first;
    let delayMs = firstDelayMs;
    for (;;) {
      const since = performance.now();
      const how = await child.ended;
      if (signal.aborted) return;
      if (performance.now() - since > healthyMs) delayMs = firstDelayMs;
      note(`Lost ${title} (${how}). Restarting in ${delayMs / 1000} s.`);
      try {
        await sleep(delayMs, undefined, { signal });
      } catch {
        return;
      }
      delayMs = Math.min(delayMs * 2, longestDelayMs);
      try {
        child = this.launch();
      } catch (error) {
        // Such as a full disk. If the process did start, it is watched all the same.
        note(`While restarting ${title}: ${(error as Error).message}`);
        child = this.child ?? child;
      }
      if (await child.becomesReady()) note(`Restarted ${title}.`);
    }
  }
}
