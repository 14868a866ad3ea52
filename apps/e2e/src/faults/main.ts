import { program } from 'commander';
import { CleanUp } from '../bench/clean-up';
import { brokerLoss } from './cases/brokers';
import { freezes } from './cases/freezes';
import { kills } from './cases/kills';
import { overloads } from './cases/overload';
import { replicas } from './cases/replicas';
import { runCases } from './run-cases';
import { shortestMinutes, soak } from './soak/soak';

const cases = [...kills, ...freezes, replicas, ...overloads, brokerLoss];

program
  .name('npm run test:faults --')
  .description('Breaks a real cluster under load, and checks that nothing is lost or doubled.')
  .argument('[names...]', 'parts of the names of cases, or `soak`')
  .option('--minutes <count>', 'soak: how long', Number, 20)
  .option('--rate <count>', 'soak: events a second', Number, 1000)
  .addHelpText('after', `\nCases:\n${cases.map(({ name }) => `  ${name}`).join('\n')}`)
  .parse();

const names = program.args;
const { minutes, rate } = program.opts<{ minutes: number; rate: number }>();
const isNamed = (part: string) => cases.some(({ name }) => name.includes(part));
const unknown = names.find((part) => part !== 'soak' && !isNamed(part));
if (unknown !== undefined) program.error(`No case has "${unknown}" in its name. See --help.`);
if (!(minutes >= shortestMinutes)) program.error(`--minutes must be at least ${shortestMinutes}.`);
if (!(rate >= 100)) program.error('--rate must be at least 100.');
if (process.platform !== 'linux') program.error('The fault tests read from Linux /proc.');

const cleanUp = new CleanUp();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => void cleanUp.run().finally(() => process.exit(130)));
}

try {
  const chosen = cases.filter(
    ({ name }) => names.length === 0 || names.some((part) => name.includes(part)),
  );
  const soaks = Number(names.includes('soak'));
  let failed = await runCases(chosen, cleanUp);
  if (soaks && !(await soak({ minutes, rate }, cleanUp))) failed++;
  console.log(`\n${chosen.length + soaks - failed} passed, ${failed} failed`);
  process.exitCode = failed === 0 ? 0 : 1;
} finally {
  await cleanUp.run();
}
