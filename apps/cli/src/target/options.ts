import { InvalidArgumentError, Option, type Command } from 'commander';

/** Which instance to call, for every command that needs one. */
export interface TargetOptions {
  url?: string;
  token?: string;
  dataDir: string;
}

function urlArgument(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.username + url.password === '') {
    return url.origin + url.pathname.replace(/\/$/, '');
  }
  throw new InvalidArgumentError('Use an address such as https://guardianx.example.com.');
}

export const addTargetOptions = (command: Command): Command =>
  command
    .addOption(
      new Option('--url <url>', 'the address of the instance')
        .env('GUARDIANX_URL')
        .argParser(urlArgument),
    )
    .addOption(new Option('--token <token>', 'an API key or access token').env('GUARDIANX_TOKEN'))
    .option('--data-dir <folder>', "the local instance's data folder", '.guardianx');
