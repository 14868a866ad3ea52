import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function rootAbove(folder: string): string {
  if (existsSync(join(folder, 'nx.json'))) return folder;
  if (dirname(folder) === folder) throw new Error('Not inside the GuardianX workspace');
  return rootAbove(dirname(folder));
}

export const workspaceRoot = rootAbove(dirname(fileURLToPath(import.meta.url)));

/** The `guardianx` command, which runs the built bundle. */
export const guardianxBin = join(workspaceRoot, 'bin', 'guardianx.js');

export const temporaryFolder = (): Promise<string> => mkdtemp(join(tmpdir(), 'guardianx-'));

export const removeFolder = (folder: string): Promise<void> =>
  rm(folder, { recursive: true, force: true, maxRetries: 3 });
