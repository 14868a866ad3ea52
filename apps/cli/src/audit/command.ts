import { Command, InvalidArgumentError } from 'commander';
import { addTargetOptions } from '../target/options';
import type { VerifyOptions } from './verify';

function entryNumber(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Use the number of an entry, counting from 1.');
}

const verifyCommand = addTargetOptions(new Command('verify'))
  .summary('Check that the audit trail is as it was written')
  .description(
    'Have a running instance check its audit trail. Prints each entry that was changed, removed, ' +
      'inserted or reordered, and then exits with 1. A key needs the scope audit:read.',
  )
  .option('--from <entry>', 'start at this entry, to look past a known loss', entryNumber)
  .action(async (options: VerifyOptions) => {
    const { verify } = await import('./verify');
    await verify(options);
  });

export const auditCommand = new Command('audit')
  .summary('Check the audit trail')
  .addCommand(verifyCommand);
