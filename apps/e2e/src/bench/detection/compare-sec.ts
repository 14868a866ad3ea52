import type { Alert } from '@guardianx/contracts';
import { run } from '@guardianx/local-servers';
import { removeFolder, runGuardianx, temporaryFolder } from '@guardianx/testing';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Random } from '../../random';
import type { CleanUp } from '../clean-up';
import { median, row, whole } from '../report';
import { childCpuSecondsIn } from '../usage';
import { interleavedLines } from '../workload';
import { guessing, nativeRules, secRules } from './keyword-rules';

/** sec's windows go by the wall clock, so the two agree only if everything falls in one. */
const spanMs = 300_000;
const syslogSources = new Set(['servers', 'firewall', 'network']);

function* syslogLines(count: number): Generator<string> {
  const nextLine = interleavedLines(new Random(1));
  const start = Date.now() - spanMs;
  for (let made = 0; made < count;) {
    const { source, line } = nextLine();
    if (syslogSources.has(source)) yield `${line(new Date(start + (spanMs * made++) / count))}\n`;
  }
}

/** Unpacked and not installed, which would need root and would start a service. */
async function fetchSec(folder: string): Promise<string> {
  await run('apt-get', ['download', 'sec'], { cwd: folder });
  const [archive = ''] = (await readdir(folder)).filter((name) => name.endsWith('.deb'));
  await run('dpkg-deb', ['--extract', archive, 'sec'], { cwd: folder });
  return join(folder, 'sec/usr/bin/sec');
}

const linesOf = (output: string) => output.split('\n').filter(Boolean);

/** As sec prints them: a line for each guessing address, and one for each keyword match. */
const findingsOf = (output: string): string[] =>
  linesOf(output).flatMap((line) => {
    const { ruleId, group, count } = JSON.parse(line) as Alert;
    return ruleId === guessing.name
      ? `${ruleId} ${String(group['source.ip'])}`
      : Array<string>(count).fill(ruleId);
  });

/** Both programs whole, start-up included, on one file of mixed syslog. */
export async function compareWithSec(lineCount: number, cleanUp: CleanUp): Promise<void> {
  const folder = await temporaryFolder();
  cleanUp.add(() => removeFolder(folder));
  const sec = await fetchSec(folder);
  const [log, ourRules, theirRules] = ['all.log', 'rules.json', 'rules.sec'].map((name) =>
    join(folder, name),
  ) as [string, string, string];
  await writeFile(log, [...syslogLines(lineCount)].join(''));
  await writeFile(ourRules, nativeRules);
  await writeFile(theirRules, secRules);

  // sec prints no evidence. With it, we also print up to twenty events for each alert.
  const scans = [['scan', '--no-evidence'], ['scan']].map((command) => ({
    command,
    output: '',
    seconds: [] as number[],
  }));
  async function timeScans(rounds: number): Promise<void> {
    for (const scan of Array.from({ length: rounds }, () => scans).flat()) {
      const seconds = await childCpuSecondsIn(async () => {
        const result = await runGuardianx([...scan.command, '--rules', ourRules, log]);
        if (result.code !== 0) throw new Error(result.stderr);
        scan.output = result.stdout;
      });
      scan.seconds.push(seconds);
    }
  }
  let theirs = '';
  const timeSec = () =>
    childCpuSecondsIn(async () => {
      const args = [`--conf=${theirRules}`, `--input=${log}`, '--notail', '--debug=1'];
      theirs = await run('perl', [sec, ...args]);
    });
  // Ours is short, so it runs on both sides of sec's, in case the machine's speed drifts.
  await timeScans(2);
  const secSeconds = await timeSec();
  await timeScans(3);

  const expected = linesOf(theirs).sort();
  for (const found of scans.map(({ output }) => findingsOf(output).sort())) {
    if (found.length === 0 || found.join() !== expected.join())
      throw new Error(`We have ${found.length} findings and sec has ${expected.length}, or others`);
  }
  const cells = (seconds: number) => [
    seconds.toFixed(1),
    whole(lineCount / seconds),
    (secSeconds / seconds).toFixed(1),
  ];
  console.log(
    [
      '',
      `${whole(lineCount)} syslog lines, 101 rules, and the same ${whole(expected.length)} findings`,
      row('Program', 'CPU s', 'lines/CPU-s', 'times sec'),
      ...scans.map(({ command, seconds }) =>
        row(`guardianx ${command.join(' ')}`, ...cells(median(seconds))),
      ),
      row(
        `sec ${/[\d.]+/.exec(await run('perl', [sec, '--version']))?.[0] ?? ''}`,
        ...cells(secSeconds),
      ),
    ].join('\n'),
  );
}
