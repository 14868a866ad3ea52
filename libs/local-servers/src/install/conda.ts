import { join } from 'node:path';
import type { Progress } from '../processes/program';
import { cached } from './cache';
import { findOnPath, run } from './commands';

export interface CondaPackages {
  /** The folder's name in the cache. Change it with the packages. */
  name: string;
  packages: string[];
  /** What was looked for and not found. */
  missing: string;
  /** What the operator can do in place of this install. */
  otherwise: string;
}

/** Installs packages from conda-forge once for each user, and gives the folder of their programs. */
export async function installFromConda(wanted: CondaPackages, progress: Progress): Promise<string> {
  const { name, packages, missing, otherwise } = wanted;
  const folder = await cached(name, progress, async (attempt) => {
    const installer = findOnPath('micromamba') ?? findOnPath('mamba') ?? findOnPath('conda');
    if (!installer) {
      throw new Error(
        `Found no ${missing} on PATH, and no micromamba, mamba or conda to install it with.\n` +
          `Install micromamba and start again, or ${otherwise}.`,
      );
    }
    progress.note(`Installing ${packages.join(' and ')} from conda-forge (first start only)`);
    const args = ['create', '--yes', '--quiet', '--prefix', join(attempt, 'env')];
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    try {
      await run(installer, [...args, ...channel, ...packages], { signal: progress.signal });
    } catch (error) {
      throw new Error(
        `Could not install ${missing}: ${(error as Error).message}\n` +
          `Check the network and start again, or ${otherwise}.`,
        { cause: error },
      );
    }
  });
  return join(folder, 'env', 'bin');
}
