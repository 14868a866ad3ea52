import { join } from 'node:path';
import { acquireLock, type Lock } from './lock';
import { LogFile } from './log-file';
import type { Program, Progress } from './program';
import { ProcessRecords, type ProcessRecord } from './records';
import { Supervised } from './supervised';
import { terminate } from './terminate';

const recordsIn = (dataDir: string) => new ProcessRecords(join(dataDir, 'processes'));

/** The processes that were started for a data folder and still run. */
export const processesOf = (dataDir: string): ProcessRecord[] => recordsIn(dataDir).running();

/** Stops what a supervisor that was killed has left running, in the order that it would have. */
export async function stopLeftovers(dataDir: string): Promise<void> {
  const lastFirst = processesOf(dataDir).sort((a, b) => (b.stage ?? 0) - (a.stage ?? 0));
  for (const leftover of lastFirst) await terminate(leftover);
  recordsIn(dataDir).removeEnded();
}

/** Owns a data folder and the processes that work on it. */
export class Supervisor {
  private readonly stages: Supervised[][] = [];
  private readonly byName = new Map<string, Supervised>();
  private stopping = false;

  private constructor(
    readonly dataDir: string,
    readonly progress: Progress,
    private readonly lock: Lock,
  ) {}

  /** Refuses a folder that is in use, and recovers one whose supervisor was killed. */
  static async open(dataDir: string, progress: Progress): Promise<Supervisor> {
    const lock = await acquireLock(join(dataDir, 'lock'), {
      signal: progress.signal,
      onHeld({ pid, leaving }) {
        if (leaving) {
          progress.note('Waiting for the previous run to stop');
          return;
        }
        throw new Error(
          `GuardianX is already running on ${dataDir} (process ${pid}).\n` +
            `Stop it with Ctrl-C or \`kill ${pid}\`, or give this one its own --data-dir and --port.`,
        );
      },
    });
    const names = processesOf(dataDir).map(({ name }) => name);
    if (names.length > 0) progress.note(`Stopping what the last run left: ${names.join(', ')}`);
    await stopLeftovers(dataDir);
    return new Supervisor(dataDir, progress, lock);
  }

  /** Starts programs side by side, as one stage, and resolves when all are ready. */
  async start(...programs: Program[]): Promise<void> {
    this.progress.signal?.throwIfAborted();
    if (this.stopping) throw new Error('The supervisor has stopped');
    const stage = programs.map((program) => {
      const supervised = new Supervised(program, {
        stage: this.stages.length,
        log: new LogFile(join(this.dataDir, 'logs', `${program.name}.log`)),
        records: recordsIn(this.dataDir),
        note: this.progress.note,
      });
      this.byName.set(program.name, supervised);
      return supervised;
    });
    this.stages.push(stage);
    await Promise.all(stage.map((supervised) => supervised.start()));
  }

  /** One program, to stop and start by itself. */
  program(name: string): Supervised {
    const supervised = this.byName.get(name);
    if (!supervised) throw new Error(`No program named ${name} was started`);
    return supervised;
  }

  /** Stops the stages from last to first, also while they are starting. */
  async stopPrograms(): Promise<void> {
    this.stopping = true;
    this.lock.announceRelease();
    for (const stage of this.stages.toReversed()) {
      await Promise.all(stage.map((supervised) => supervised.stop()));
    }
  }

  /** Stops everything and frees the folder. */
  async stop(): Promise<void> {
    await this.stopPrograms();
    this.lock.release();
  }
}
