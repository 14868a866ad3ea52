import { Command } from 'commander';
import { exitWith } from '../fail';
import { stopSignal } from '../stop-signal';
import type { BackupOptions } from './backup';
import type { RestoreOptions } from './restore';

const servers =
  'Like "up", it uses the servers that KAFKA_BROKERS and MONGODB_URI name, and otherwise those of the data folder.';

export const backupCommand = new Command('backup')
  .summary('Write everything but the secret to one file')
  .description(`Back up an installation, running or not, as of one moment. ${servers}`)
  .argument('<file>', 'a new file, or - for standard output')
  .option('--data-dir <folder>', "the local instance's data folder", '.guardianx')
  .option('--stopped', "every service is stopped, so MongoDB's limit on a snapshot need not apply")
  .action(async (path: string, options: BackupOptions) => {
    const { backup } = await import('./backup');
    await backup(path, options, stopSignal()).catch(exitWith);
  });

export const restoreCommand = new Command('restore')
  .summary('Fill an empty installation from a backup')
  .description(
    `Check a backup, and load it into empty servers before any service starts. It needs the old secret, in GUARDIANX_SECRET. ${servers}`,
  )
  .argument('<file>', 'a file that "backup" wrote')
  .option('--data-dir <folder>', 'the data folder to fill', '.guardianx')
  .option('--check', 'only check that the file is whole')
  .option('--new-secret', 'go on without the old secret, and lose what it sealed')
  .action(async (path: string, options: RestoreOptions) => {
    const { restore } = await import('./restore');
    await restore(path, options, stopSignal()).catch(exitWith);
  });
