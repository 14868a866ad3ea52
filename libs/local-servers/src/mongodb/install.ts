import { join } from 'node:path';
import { findOnPath, run } from '../install/commands';
import { installFromConda } from '../install/conda';
import type { Progress } from '../processes/program';

const oldestMajor = 7;
/** The 8.x builds on conda-forge are debug builds, and several times slower. */
const condaVersion = '7.0.34';

async function isRecent(mongod: string): Promise<boolean> {
  const banner = await run(mongod, ['--version']).catch(() => '');
  return Number(/db version v(\d+)/.exec(banner)?.[1]) >= oldestMajor;
}

/** The path of a `mongod`. */
export async function installMongodb(progress: Progress): Promise<string> {
  const onPath = findOnPath('mongod');
  if (onPath && (await isRecent(onPath))) return onPath;
  const programs = await installFromConda(
    {
      name: `mongodb-${condaVersion}`,
      packages: [`mongodb=${condaVersion}`],
      missing: `MongoDB ${oldestMajor} or later`,
      otherwise: 'put mongod on PATH, or set MONGODB_URI to a replica set of your own',
    },
    progress,
  );
  return join(programs, 'mongod');
}
