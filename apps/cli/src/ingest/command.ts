import { Command, InvalidArgumentError, Option } from 'commander';
import { addParseOptions } from '../parse/options';
import type { IngestOptions } from './ingest';

function urlArgument(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.username + url.password === '') {
    return url.origin + url.pathname.replace(/\/$/, '');
  }
  throw new InvalidArgumentError('Use an address such as https://guardianx.example.com.');
}

const epilogue = `
With no --url, it sends to the instance that "guardianx up" runs from the data folder,
and needs no token. While the instance is busy it waits and tries again, which stores
nothing twice. Sending the same file a second time does store and count its logs again.

Examples:
  guardianx ingest /var/log/auth.log
  guardianx ingest --source bastion --timezone Europe/Berlin auth.log.*.gz
  GUARDIANX_TOKEN=gx_... guardianx ingest --url https://guardianx.example.com audit.json`;

export const ingestCommand = addParseOptions(
  new Command('ingest')
    .addOption(
      new Option('--url <url>', 'the address of the instance')
        .env('GUARDIANX_URL')
        .argParser(urlArgument),
    )
    .addOption(new Option('--token <token>', 'an API key or access token').env('GUARDIANX_TOKEN'))
    .option('--data-dir <folder>', "the local instance's data folder", '.guardianx'),
)
  .description('Send log files to a running instance')
  .argument('<file...>', 'log files; - is standard input')
  .addHelpText('after', epilogue)
  .action(async (files: string[], options: IngestOptions) => {
    const { ingest } = await import('./ingest');
    await ingest(files, options);
  });
