import { Command } from 'commander';

const program = new Command('guardianx')
  .description('All Threats, One Guardian: a self-hosted security platform.')
  .showHelpAfterError('Add --help to see the options.');

try {
  await program.parseAsync();
} catch (error) {
  console.error(`guardianx: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
