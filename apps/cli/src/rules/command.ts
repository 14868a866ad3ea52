import { Command, Option } from 'commander';
import { addTargetOptions, type TargetOptions } from '../target/options';

export interface TestOptions {
  list?: string[];
}

export interface ImportOptions extends TargetOptions {
  mode: 'active' | 'silent' | 'inactive';
  existing: 'update' | 'keep';
}

export interface ExportOptions extends TargetOptions {
  format?: 'zip' | 'yaml';
  output?: string;
}

const testHelp = `
It needs no server. It exits with 1 if a test fails or a rule is broken.

Examples:
  guardianx rules test
  guardianx rules test my-rules/ lateral-movement.yml`;

const test = new Command('test')
  .description('Run the tests inside rule files, from raw log to alert')
  .argument('[path...]', 'rule files, or folders of them (default: the shipped rules)')
  .option(
    '--list <name=file>',
    "the values of Sigma's %name%, one on each line; repeat it for more",
    (list: string, earlier: string[] | undefined) => [...(earlier ?? []), list],
  )
  .addHelpText('after', testHelp)
  .action(async (paths: string[], options: TestOptions) => {
    const { testRules } = await import('./test-rules');
    await testRules(paths, options);
  });

const importHelp = `
A rule that is refused is named with its file, line and reason, and makes the command
exit with 1 once the rest are imported. Importing the same rules again changes nothing.

Examples:
  guardianx rules import --mode silent sigma_all_rules.zip
  GUARDIANX_TOKEN=gx_... guardianx rules import --url https://guardianx.example.com my-rules/`;

const importing = addTargetOptions(new Command('import'))
  .description('Send native and Sigma rules to a running instance')
  .argument('<path...>', 'rule files, folders, or zip and tar.gz archives; - is standard input')
  .addOption(
    new Option('--mode <mode>', 'how new rules start')
      .choices(['active', 'silent', 'inactive'])
      .default('active'),
  )
  .addOption(
    new Option('--existing <what>', 'what becomes of a rule whose id is there already')
      .choices(['update', 'keep'])
      .default('update'),
  )
  .addHelpText('after', importHelp)
  .action(async (paths: string[], options: ImportOptions) => {
    const { importRules } = await import('./import-rules');
    await importRules(paths, options);
  });

const exportHelp = `
Examples:
  guardianx rules export --output rules.zip
  guardianx rules export ssh-password-guessing > mine.yml`;

const exporting = addTargetOptions(new Command('export'))
  .description("Write an instance's rules in a form that can be imported")
  .argument('[id...]', 'the rules to write (default: all)')
  .option('-o, --output <file>', 'the file to write (default: standard output)')
  .addOption(
    new Option('--format <format>', 'default: zip if the file ends in .zip, else yaml').choices([
      'zip',
      'yaml',
    ]),
  )
  .addHelpText('after', exportHelp)
  .action(async (ids: string[], options: ExportOptions) => {
    const { exportRules } = await import('./export-rules');
    await exportRules(ids, options);
  });

export const rulesCommand = new Command('rules')
  .description('Test, import and export detection rules')
  .addCommand(test)
  .addCommand(importing)
  .addCommand(exporting);
