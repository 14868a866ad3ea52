import { Command } from 'commander';
import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { adminCommand } from './admin/command';
import { auditCommand } from './audit/command';
import { backupCommand, restoreCommand } from './backup/command';
import { reportError } from './fail';
import { ingestCommand } from './ingest/command';
import { migrateCommand } from './migrate/command';
import { parseCommand } from './parse/command';
import { rulesCommand } from './rules/command';
import { scanCommand } from './scan/command';
import { scoreCommand } from './score/command';
import { searchCommand } from './search/command';
import { serveCommand } from './serve/command';
import { upCommand } from './up/command';

// When a collection happens to find a batch of events alive, V8 concludes that events are long-lived
// and from then on makes them in the old generation. That cost `scan` a quarter of its time.
setFlagsFromString('--no-allocation-site-pretenuring');
// Threads that share a young collection mostly wait for each other, and are paid for in CPU time.
setFlagsFromString('--no-parallel-scavenge');

const manifest = readFileSync(new URL('../../package.json', import.meta.url), 'utf8');
const { version } = JSON.parse(manifest) as { version: string };

const program = new Command('guardianx')
  .description('All Threats, One Guardian: a self-hosted security platform.')
  .version(version)
  .showHelpAfterError('Add --help to see the options.');

const commands = [
  upCommand,
  serveCommand,
  migrateCommand,
  backupCommand,
  restoreCommand,
  ingestCommand,
  searchCommand,
  auditCommand,
  parseCommand,
  scanCommand,
  scoreCommand,
  rulesCommand,
  adminCommand,
];
for (const command of commands) {
  program.addCommand(command.copyInheritedSettings(program));
}

try {
  await program.parseAsync();
} catch (error) {
  await reportError(error);
  process.exitCode = 1;
}
