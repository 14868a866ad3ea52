import { exportFormats, severities, subjects } from '@guardianx/contracts';
import { Command, Option } from 'commander';
import { addTargetOptions } from '../target/options';
import {
  countArgument,
  durationArgument,
  endArgument,
  fieldsArgument,
  instantArgument,
  type SearchOptions,
} from './options';

const epilogue = `
Prints JSON Lines, or a table on a terminal. With no range, it searches the last 24 hours.
With no --url, it asks the instance that "guardianx up" runs from the data folder.
The exit code is 0 for a whole answer, 2 for a partial one and 1 for a failure.

Examples:
  guardianx search 'user.name:root AND event.outcome:failure' --last 15m
  guardianx search 'source.ip:10.0.0.0/8' --count-by user.name
  guardianx search --saved 'Failed sign-ins' --format csv > failed.csv
  guardianx search --severity high --follow`;

export const searchCommand = addTargetOptions(new Command('search'))
  .description('Find, count, export or follow the events of a running instance')
  .argument('[query]', 'in the search language; put -- before one that starts with a dash')
  .option('--from <time>', 'the start of the range, in ISO 8601', instantArgument)
  .option('--to <time>', 'its end, inclusive; a date is all of that day', endArgument)
  .addOption(
    new Option('--last <duration>', 'a range that ends now, such as 15m')
      .argParser(durationArgument)
      .conflicts(['from', 'to']),
  )
  .option('--source <name>', 'only this source')
  .option('--source-type <type>', 'only this type of source')
  .option('--category <name>', 'only this category')
  .addOption(new Option('--severity <severity>', 'only this severity').choices(severities))
  .addOption(new Option('--subject <subject>', 'only this subject').choices(subjects))
  .option('--saved <name>', 'start from a saved search')
  .option('--fields <names>', 'print only these, with commas between them', fieldsArgument)
  .option('--limit <count>', 'the most to print (default: all; 100 in a table)', countArgument)
  .option('--oldest-first', 'in place of newest first')
  .addOption(new Option('--format <format>', 'export in this format').choices(exportFormats))
  .addOption(
    new Option('--count-by <field>', "print a field's most common values").conflicts([
      'fields',
      'format',
      'oldestFirst',
    ]),
  )
  .option('--least', 'with --count-by: the least common values')
  .addOption(
    new Option('--follow', 'print events as they come, until Ctrl-C').conflicts([
      'to',
      'format',
      'countBy',
      'timeout',
    ]),
  )
  .addOption(
    new Option('--lateness <duration>', 'how long after its own time --follow waits for an event')
      .argParser(durationArgument)
      .default(60, '1m'),
  )
  .option('--timeout <duration>', 'stop after this long, with what was found', durationArgument)
  .addHelpText('after', epilogue)
  .action(async (query: string | undefined, options: SearchOptions) => {
    const { search } = await import('./search');
    await search(query, options);
  });
