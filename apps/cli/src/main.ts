import { Command } from 'commander';
import { ingestCommand } from './ingest/command';
import { parseCommand } from './parse/command';
import { upCommand } from './up/command';

const program = new Command('guardianx')
  .description('All Threats, One Guardian: a self-hosted security platform.')
  .showHelpAfterError('Add --help to see the options.');

program.addCommand(upCommand.copyInheritedSettings(program));
program.addCommand(ingestCommand.copyInheritedSettings(program));
program.addCommand(parseCommand.copyInheritedSettings(program));

try {
  await program.parseAsync();
} catch (error) {
  console.error(`guardianx: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
