import { Command } from 'commander';
import { exitWith } from '../fail';
import { stopSignal } from '../stop-signal';
import { services } from './services';

const serviceList = [...services]
  .map(([name, { roles }]) =>
    `  ${name.padEnd(13)}${roles.length > 0 ? `roles: ${roles.join(', ')}` : ''}`.trimEnd(),
  )
  .join('\n');

export const serveCommand = new Command('serve')
  .summary('Run one service, as a container does')
  .description(
    'Run services in this process, against the Kafka and MongoDB that the environment names. ' +
      'GUARDIANX_SECRET, KAFKA_BROKERS and MONGODB_URI must be set; docs/configuration.md lists the rest.',
  )
  .argument('<service...>', 'a service, or service:role,role to run only those parts of it')
  .addHelpText(
    'after',
    `\nServices:\n${serviceList}\n\nExamples:\n  guardianx serve gateway\n  guardianx serve ingestion:normalise,store correlation:match,evaluate`,
  )
  .action(async (names: string[]) => {
    // Before the slow imports, so that a signal during them is heard too.
    const stop = stopSignal();
    const { serve } = await import('./serve');
    await serve(names, stop).catch(exitWith);
    process.exit(0);
  });
