import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** @param {string} name */
export const tool = (name) => join(root, 'node_modules', '.bin', name);

/**
 * Runs a command in the workspace. A signal that would end this script is passed on first.
 * @param {string} command
 * @param {string[]} args
 * @param {{ env?: Record<string, string>, quiet?: boolean }} [options] `quiet` collects its output
 * @returns {Promise<{ ok: boolean, output: string }>}
 */
export async function run(command, args, { env, quiet } = {}) {
  const child = spawn(command, args, {
    cwd: root,
    env: { ...process.env, ...env },
    stdio: quiet ? ['ignore', 'pipe', 'pipe'] : 'inherit',
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text) => (output += text));
  }
  child.on('error', (error) => (output += error.message));

  let interrupted = false;
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    interrupted = true;
    child.kill(signal);
  };
  process.on('SIGINT', forward).on('SIGTERM', forward);
  const code = await new Promise((resolve) => child.on('close', resolve));
  process.off('SIGINT', forward).off('SIGTERM', forward);
  if (interrupted) process.exit(130);
  return { ok: code === 0, output };
}

/**
 * Runs a command under one line of progress. Its own output is shown only if it fails.
 * @param {string} title
 * @param {string} command
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export async function step(title, command, args, env) {
  const began = performance.now();
  process.stderr.write(`${title} `);
  const dots = setInterval(() => process.stderr.write('.'), 2000);
  const { ok, output } = await run(command, args, { env, quiet: true });
  clearInterval(dots);
  const seconds = ((performance.now() - began) / 1000).toFixed(0);
  console.error(ok ? `. done (${seconds} s)` : `. failed\n${output.trim()}`);
  return ok;
}
