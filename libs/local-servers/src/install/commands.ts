import { execFile } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { basename, delimiter, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findOnPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).find(isProgram);
}

interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

/** Runs a command to its end and gives all it printed. Its error is one line. */
export function run(command: string, args: string[], options: RunOptions = {}): Promise<string> {
  return new Promise((done, fail) => {
    execFile(command, args, { ...options, maxBuffer: 2 ** 26 }, (error, stdout, stderr) => {
      const output = stripVTControlCharacters(`${stdout}\n${stderr}`).trim();
      if (!error) {
        done(output);
        return;
      }
      const lines = output.split('\n');
      const cause = lines.find((line) => /error|critical|exception/i.test(line)) ?? lines.at(-1);
      const reason = cause ? cause.trim().slice(0, 400) : error.message.trim();
      fail(new Error(`${basename(command)} failed: ${reason}`, { cause: error }));
    });
  });
}
