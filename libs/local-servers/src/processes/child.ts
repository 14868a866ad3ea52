import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { identify, type ProcessIdentity } from './identity';
import type { LogFile } from './log-file';
import { lowerPriority } from './priority';
import type { Program, Progress } from './program';
import { terminate } from './terminate';

const reminderMs = 20_000;

/** One run of a program. */
export class Child {
  readonly identity: ProcessIdentity | undefined;
  /** Resolves, when all its output has been read, with how it ended. */
  readonly ended: Promise<string>;
  private readonly life = new AbortController();
  private printedReadyText: boolean;
  private stopping = false;

  constructor(
    private readonly program: Program,
    log: LogFile,
    private readonly note: Progress['note'],
  ) {
    const child = spawn(program.command, program.args, {
      cwd: program.cwd,
      env: program.env,
      stdio: ['ignore', 'pipe', 'pipe'],
      // Out of the terminal's reach: Ctrl-C goes to the supervisor, which stops things in order.
      detached: true,
    });
    this.identity = child.pid === undefined ? undefined : identify(child.pid);
    if (program.background && child.pid !== undefined) void lowerPriority(child.pid);
    this.printedReadyText = program.readyText === undefined;
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].on('data', (chunk: Buffer) => log.append(chunk));
      createInterface(child[stream]).on('line', (line) => this.read(line, stream));
    }
    this.ended = new Promise<string>((resolve) => {
      child.on('error', (error) => resolve(error.message));
      child.on('close', (code, signal) => resolve(signal ?? `exit code ${code ?? 0}`));
    }).finally(() => this.life.abort());
  }

  /** True once it is ready for work, and false if it ends first. */
  async becomesReady(): Promise<boolean> {
    const { signal } = this.life;
    let remindAt = performance.now() + reminderMs;
    while (!signal.aborted) {
      let reason = '';
      try {
        if (this.printedReadyText) {
          await this.program.probe?.(signal);
          return true;
        }
      } catch (error) {
        reason = `: ${(error as Error).message}`;
      }
      if (performance.now() > remindAt && !this.stopping) {
        this.note(`Still waiting for ${this.program.title}${reason}`);
        remindAt += reminderMs;
      }
      await sleep(100);
    }
    return false;
  }

  async stop(): Promise<void> {
    this.stopping = true;
    if (this.identity) await terminate(this.identity);
    await this.ended;
  }

  private read(line: string, stream: 'stdout' | 'stderr'): void {
    const { name, readyText, problemIn } = this.program;
    if (readyText !== undefined && line.includes(readyText)) this.printedReadyText = true;
    const problem = problemIn(line, stream);
    // A message may quote a sender's text, which must not be able to drive the terminal.
    if (problem) this.note(`[${name}] ${problem.replace(/\p{Cc}/gu, ' ').slice(0, 1000)}`);
  }
}
