import { Command } from 'commander';
import { addParseOptions } from '../parse/options';
import { addTargetOptions } from '../target/options';
import type { IngestOptions } from './ingest';

const epilogue = `
With no --url, it sends to the instance that "guardianx up" runs from the data folder,
and needs no token. While the instance is busy it waits and tries again, which stores
nothing twice. Sending the same file a second time does store and count its logs again.

Examples:
  guardianx ingest /var/log/auth.log
  guardianx ingest --source bastion --timezone Europe/Berlin auth.log.*.gz
  GUARDIANX_TOKEN=gx_... guardianx ingest --url https://guardianx.example.com audit.json`;

export const ingestCommand = addParseOptions(addTargetOptions(new Command('ingest')))
  .description('Send log files to a running instance')
  .argument('<file...>', 'log files; - is standard input')
  .addHelpText('after', epilogue)
  .action(async (files: string[], options: IngestOptions) => {
    const { ingest } = await import('./ingest');
    await ingest(files, options);
  });
