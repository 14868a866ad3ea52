import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { guardianxBin } from './workspace';

export type Environment = Record<string, string | undefined>;

/** One run of the built `guardianx` command. */
export class CommandRun {
  readonly child: ChildProcessWithoutNullStreams;
  /** Resolves with the exit code, or null after a fatal signal. */
  readonly exited: Promise<number | null>;
  stdout = '';
  stderr = '';

  /** A variable that is undefined in `env` is unset. */
  constructor(args: string[], env: Environment = {}, bin = guardianxBin) {
    this.child = spawn(process.execPath, [bin, ...args], {
      env: { ...process.env, ...env },
    });
    this.child.stdout.setEncoding('utf8').on('data', (text: string) => (this.stdout += text));
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => (this.stderr += text));
    this.exited = new Promise((resolve) => this.child.on('close', resolve));
  }

  /** Waits for standard output to hold `text`, and throws if the command ends first. */
  printed(text: string): Promise<void> {
    return new Promise((resolve, reject) => {
      const look = () => {
        if (this.stdout.includes(text)) resolve();
      };
      look();
      this.child.stdout.on('data', look);
      void this.exited.then((code) => {
        reject(new Error(`guardianx ended (${String(code)}) before "${text}":\n${this.stderr}`));
      });
    });
  }
}

/** Runs a command to its end. */
export async function runGuardianx(
  args: string[],
  { env, input }: { env?: Environment; input?: string | Buffer } = {},
): Promise<{ code: number | null; stdout: string; stderr: string }> {
  const run = new CommandRun(args, env);
  // A command may refuse before it has read its input.
  run.child.stdin.on('error', () => undefined).end(input);
  const code = await run.exited;
  return { code, stdout: run.stdout, stderr: run.stderr };
}
