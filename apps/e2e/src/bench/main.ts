import { createInstance } from '@guardianx/testing';
import { Command, InvalidArgumentError } from 'commander';
import { measure, type Settings } from './measure';
import { measureParsers } from './parsers';
import { report } from './report';

const atLeast = (least: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new InvalidArgumentError(`Use a whole number of ${least} or more.`);
};

const program = new Command('npm run bench --')
  .description(
    'Measure the parsers, and the whole path from the gateway to stored events and alerts.',
  )
  .option('--parsers', 'only the parsers, which need no servers')
  .option('--events <count>', 'how many to send', atLeast(1000), 1_000_000)
  .option('--batch <count>', 'events in a request', atLeast(1), 1000)
  .option('--senders <count>', 'requests under way at once', atLeast(1), 2)
  .parse();

console.log(measureParsers());
if (program.opts().parsers) process.exit();
if (process.platform !== 'linux') program.error('The benchmark reads CPU times from Linux /proc.');

// Its own servers, since those of others could not be counted.
const app = await createInstance({ ownServers: true });
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => void app.dispose().finally(() => process.exit(130)));
}

try {
  const starting = app.start();
  app.run.child.stderr.pipe(process.stderr);
  await starting;
  const results = await measure(app, program.opts<Settings>());
  console.log(report(results));
  const { failures } = results.latencies;
  if (failures[0]) throw new Error(`${failures.length} API calls failed, first ${failures[0]}`);
} catch (error) {
  console.error(`The benchmark failed: ${(error as Error).message}`);
  process.exitCode = 1;
} finally {
  await app.dispose();
}
