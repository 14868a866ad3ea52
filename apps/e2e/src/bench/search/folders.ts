import { removeFolder, temporaryFolder } from '@guardianx/testing';
import { existsSync } from 'node:fs';
import { chmod, mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { CleanUp } from '../clean-up';

export interface Surroundings {
  /** Where loaded stores are kept. Without it, each lasts for one run. */
  dataDir: string | undefined;
  cleanUp: CleanUp;
}

export interface StoreFolder {
  path: string;
  isLoaded: boolean;
  markLoaded: () => Promise<void>;
}

/** `name` says all that a store's content depends on. A load that was cut short starts afresh. */
export async function storeFolder(
  name: string,
  { dataDir, cleanUp }: Surroundings,
): Promise<StoreFolder> {
  const parent = dataDir ?? (await temporaryFolder());
  if (dataDir === undefined) {
    cleanUp.add(() => removeFolder(parent));
    // OpenSearch may run as another user.
    await chmod(parent, 0o711);
  }
  const path = resolve(parent, name);
  const mark = join(path, 'loaded');
  const isLoaded = existsSync(mark);
  if (isLoaded) console.error(`Reusing ${path}`);
  else await removeFolder(path);
  await mkdir(path, { recursive: true });
  return { path, isLoaded, markLoaded: () => writeFile(mark, '') };
}
