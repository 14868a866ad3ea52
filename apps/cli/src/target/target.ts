import { signServiceToken } from '@guardianx/credentials';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { TargetOptions } from './options';

export interface Target {
  url: string;
  /** Asked for each request, since a large file outlasts a service token. */
  token: () => Promise<string>;
}

const instanceSchema = z.object({ version: z.literal(1), url: z.url() });

/** The data folder's secret opens everything, so it signs only for that folder's own instance. */
export async function findTarget({ url, token: given, dataDir }: TargetOptions): Promise<Target> {
  const token = given?.trim();
  if (token) {
    if (!/^[!-~]+$/.test(token)) throw new Error('The token has characters that no token has.');
    return { url: url ?? (await localUrl(dataDir)), token: () => Promise.resolve(token) };
  }
  if (url !== undefined) {
    throw new Error(`${url} needs an API key. Set GUARDIANX_TOKEN, or add --token.`);
  }
  const local = await localUrl(dataDir);
  const secret = await localSecret(dataDir);
  return { url: local, token: () => signServiceToken(secret, 'cli') };
}

/** Also signs for an instance elsewhere, if whoever names it gives its secret too. */
export function findOwnTarget(options: TargetOptions): Promise<Target> {
  const [{ url, token }, secret] = [options, process.env.GUARDIANX_SECRET];
  if (url === undefined || token) return findTarget(options);
  if (!secret) throw new Error(`${url} needs its secret. Set GUARDIANX_SECRET.`);
  return Promise.resolve({ url, token: () => signServiceToken(secret, 'cli') });
}

async function localUrl(dataDir: string): Promise<string> {
  const file = join(dataDir, 'instance.json');
  try {
    return instanceSchema.parse(JSON.parse(await readFile(file, 'utf8'))).url;
  } catch (cause) {
    const problem =
      (cause as NodeJS.ErrnoException).code === 'ENOENT'
        ? `No instance is running from ${dataDir}.`
        : `${file} cannot be read.`;
    const advice = 'Start one with "guardianx up", or name yours with --data-dir or --url.';
    throw new Error(`${problem}\n${advice}`, { cause });
  }
}

async function localSecret(dataDir: string): Promise<string> {
  if (process.env.GUARDIANX_SECRET) return process.env.GUARDIANX_SECRET;
  const file = join(dataDir, 'secret');
  try {
    return (await readFile(file, 'utf8')).trim();
  } catch (cause) {
    throw new Error(`${file} cannot be read. Give an API key with --token.`, { cause });
  }
}
