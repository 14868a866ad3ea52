import { randomToken } from '@guardianx/credentials';
import { existsSync, statSync } from 'node:fs';
import { mkdir, open, type FileHandle } from 'node:fs/promises';
import { resolve } from 'node:path';
import { keepSecret } from '../up/secret';
import { readFrames, type Frame } from './backup-file';
import { checkBackup, rawStartsOf, secretCheckOf, type Manifest } from './manifest';

export interface RestoreOptions {
  dataDir: string;
  check?: boolean;
  newSecret?: boolean;
}

async function openBackup(path: string): Promise<FileHandle> {
  if (path !== '-' && !existsSync(path)) throw new Error(`There is no file ${path}.`);
  if (path === '-' || !statSync(path).isFile())
    throw new Error('A restore needs a plain file, since it checks all of it before it writes.');
  return open(path);
}

async function* untilAborted(frames: AsyncIterable<Frame>, signal: AbortSignal) {
  for await (const frame of frames) {
    signal.throwIfAborted();
    yield frame;
  }
}

function refuseOtherSecret({ secretCheck }: Manifest, secret: string | undefined): void {
  if (secret !== undefined && secretCheckOf(secret) === secretCheck) return;
  // As when a Kubernetes Secret is made from the folder's file.
  if (secret !== undefined && secretCheckOf(secret.trim()) === secretCheck)
    throw new Error('GUARDIANX_SECRET has a line break or a space around it. Take that away.');
  throw new Error(
    `${secret ? 'This is not the secret that the backup was made under' : 'A backup does not hold the secret'}. ` +
      'Set GUARDIANX_SECRET to the old one, which `up` kept in the file "secret" of its folder. If it is lost, add --new-secret.',
  );
}

export async function restore(
  path: string,
  options: RestoreOptions,
  signal: AbortSignal,
): Promise<void> {
  const file = await openBackup(path);
  try {
    const manifest = await checkBackup(untilAborted(readFrames(file), signal));
    const partitions = rawStartsOf(manifest).length;
    console.error(`The backup of ${manifest.createdAt} is whole. Partitions: ${partitions}.`);
    if (options.check) return;

    // Only now, so that a check does not wait for Nest to load.
    const [{ findSecret, usesFolder, withInstallation }, refusals, { loadBackup }] =
      await Promise.all([import('./installation'), import('./refusals'), import('./load-backup')]);
    const dataDir = resolve(options.dataDir);
    const given = await findSecret(dataDir);
    if (!options.newSecret) refuseOtherSecret(manifest, given);
    const secret = given ?? randomToken();

    if (usesFolder()) await mkdir(dataDir, { recursive: true, mode: 0o700 });
    const { documents, records } = await withInstallation(
      { dataDir, secret, signal },
      async (target) => {
        refusals.refuseNewerBackup(manifest, target);
        await refusals.refuseUsedTarget(manifest, target);
        // Or else `up` would make a new one, the first time that it starts without the variable.
        if (usesFolder()) await keepSecret(dataDir, secret);
        return loadBackup(target, manifest, untilAborted(readFrames(file), signal));
      },
    );
    console.error(
      `Restored ${documents} documents and ${records} Kafka records. GuardianX can be started.`,
    );
  } finally {
    await file.close();
  }
}
