import { removeFolder, temporaryFolder } from '@guardianx/testing';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { buildImage, type Image } from './image';
import { progress } from './tools';

interface Build {
  image: Image;
  /** What `npm pack` made on the way. */
  tarball: string;
  finishedAt: number;
}

/** What this run's set-up has built. */
export const build = (): Build => JSON.parse(process.env.DEPLOY_BUILD ?? '') as Build;

/** Builds the image once for all workers, and gives the teardown. */
export default async function setUp(): Promise<() => Promise<void>> {
  const folder = await temporaryFolder();
  try {
    progress.note('Carrying out the steps of deploy/Dockerfile');
    const image = await buildImage(folder);
    const sources = join(folder, 'pack', 'src');
    const packed = (await readdir(sources)).find((name) => name.endsWith('.tgz')) ?? '';
    const built: Build = { image, tarball: join(sources, packed), finishedAt: Date.now() };
    process.env.DEPLOY_BUILD = JSON.stringify(built);
  } catch (error) {
    await removeFolder(folder);
    throw error;
  }
  return () => removeFolder(folder);
}
