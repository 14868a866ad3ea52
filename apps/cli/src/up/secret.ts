import { randomToken } from '@guardianx/credentials';
import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export async function keepSecret(dataDir: string, secret: string): Promise<void> {
  const file = join(dataDir, 'secret');
  // Whole and on disk before it is used: what it has sealed is lost without it.
  await writeFile(`${file}.new`, `${secret}\n`, { mode: 0o600, flush: true });
  await rename(`${file}.new`, file);
}

/** The data folder's secret, which is made at its first start. */
export async function secretOf(dataDir: string): Promise<string> {
  const file = join(dataDir, 'secret');
  if (!existsSync(file)) await keepSecret(dataDir, randomToken());
  const secret = (await readFile(file, 'utf8')).trim();
  if (secret === '') {
    throw new Error(`${file} is empty.\nPut your copy of it back, or delete it to get a new one.`);
  }
  return secret;
}
