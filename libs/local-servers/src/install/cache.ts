import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rm, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { acquireLock } from '../processes/lock';
import type { Progress } from '../processes/program';

/** An empty variable counts as unset. */
export const setting = (name: string): string | undefined =>
  process.env[name] === '' ? undefined : process.env[name];

function cacheFolder(): string {
  const userCache = setting('XDG_CACHE_HOME') ?? join(homedir(), '.cache');
  return resolve(setting('GUARDIANX_CACHE_DIR') ?? join(userCache, 'guardianx'));
}

/**
 * The cache's folder for `name`, filled by `install` if this is the first time.
 * Each attempt has a folder of its own, and a link to it appears only when it is complete, so an
 * interrupted one is never used. A rename would not do: conda environments cannot be moved.
 */
export async function cached(
  name: string,
  progress: Progress,
  install: (folder: string) => Promise<void>,
): Promise<string> {
  const link = join(cacheFolder(), name);
  if (existsSync(link)) return realpath(link);

  const lock = await acquireLock(join(cacheFolder(), 'locks', name), {
    signal: progress.signal,
    onHeld: ({ pid }) => progress.note(`Waiting for process ${pid}, which is installing ${name}`),
  });
  try {
    if (!existsSync(link)) {
      const attempts = join(cacheFolder(), 'installs', name);
      await rm(link, { force: true });
      await rm(attempts, { recursive: true, force: true, maxRetries: 3 });
      await mkdir(attempts, { recursive: true });
      const folder = await mkdtemp(join(attempts, 'attempt-'));
      await install(folder);
      await symlink(join('installs', name, basename(folder)), link);
    }
    return await realpath(link);
  } finally {
    lock.release();
  }
}
