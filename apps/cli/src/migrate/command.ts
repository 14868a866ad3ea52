import { Command } from 'commander';
import { exitWith } from '../fail';

export const migrateCommand = new Command('migrate')
  .summary('Create the topics and bring the databases up to date')
  .description(
    'Wait for the Kafka and MongoDB that the environment names, create the topics, and apply pending migrations. ' +
      'It takes the settings of "serve", which does the same at start. It is safe to run twice, or two at once.',
  )
  .action(async () => {
    // As a container's first process it would ignore the signal. The next run resumes.
    process.once('SIGTERM', () => process.exit(143));
    const { migrate } = await import('./migrate');
    await migrate().catch(exitWith);
  });
