import { createInstance } from '@guardianx/testing';
import { Argument, Option, program } from 'commander';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CleanUp } from '../bench/clean-up';
import { aimAt, argumentsFor, installK6, scenarios } from './k6';

program
  .name('npm run test:load --')
  .description('Runs a k6 scenario. docs/load-tests.md lists the variables that it reads.')
  .addArgument(new Argument('<scenario>').choices(scenarios))
  .addOption(
    new Option('--url <url>', 'an instance, in place of a throw-away one').env('TARGET_URL'),
  )
  .showHelpAfterError()
  .parse();

const [scenario = ''] = program.args;
const { url } = program.opts<{ url?: string }>();

const cleanUp = new CleanUp();
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => void cleanUp.run().finally(() => process.exit(130)));
}

async function startThrowAway(): Promise<Record<string, string>> {
  console.error('Starting a throw-away instance');
  const app = await createInstance({ ownServers: true });
  cleanUp.add(() => app.dispose());
  const starting = app.start();
  app.run.child.stderr.pipe(process.stderr);
  await starting;
  return aimAt(app);
}

try {
  const k6 = await installK6();
  const target = url ? { TARGET_URL: url } : await startThrowAway();
  const run = spawn(k6, argumentsFor(scenario), {
    env: { ...process.env, ...target },
    stdio: ['ignore', 'inherit', 'inherit'],
    // It gets Ctrl-C from us alone. A second one would make it skip its teardown.
    detached: true,
  });
  const ended = once(run, 'close') as Promise<[number | null]>;
  cleanUp.add(async () => {
    run.kill('SIGINT');
    await ended;
  });
  process.exitCode = (await ended)[0] ?? 1;
} finally {
  await cleanUp.run();
}
