import type { RuleDefinition, SecurityEvent } from '@guardianx/contracts';
import { isRuleFile, readRules, Scanner } from '@guardianx/detection';
import { run } from '@guardianx/local-servers';
import { parseLog } from '@guardianx/parsers';
import { removeFolder, temporaryFolder } from '@guardianx/testing';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { CleanUp } from '../clean-up';
import { contextOf, linesOf } from '../parsers';
import { median, row, whole } from '../report';
import { cpuSecondsIn } from '../usage';
import { drawSysmonEvent } from './sysmon-events';
import { sysmonShapes } from './sysmon-shapes';

const eventsPerShape = 20_000;
/** The first rounds are for the compiler, and for building the index. */
const [warmUpRounds, rounds] = [2, 7];
/** As in `guardianx scan`. */
const batchSize = 128;
const context = contextOf({});

async function rulesIn(archive: string, folder: string): Promise<RuleDefinition[]> {
  await run('tar', ['--extract', '--file', archive, '--directory', folder]);
  const rules: RuleDefinition[] = [];
  for (const name of (await readdir(folder, { recursive: true })).filter(isRuleFile))
    rules.push(...readRules(await readFile(join(folder, name), 'utf8')).rules);
  return rules;
}

function timeRound(lines: string[], scanner: Scanner) {
  const hitsBefore = scanner.hitCount;
  let [parsing, matching] = [0, 0];
  for (let at = 0; at < lines.length; at += batchSize) {
    let events: SecurityEvent[] = [];
    parsing += cpuSecondsIn(() => {
      events = lines.slice(at, at + batchSize).map((line) => parseLog(line, 'id', context));
    });
    matching += cpuSecondsIn(() => {
      for (const event of events) scanner.add(event);
    });
  }
  return { parsing, matching, hits: scanner.hitCount - hitsBefore };
}

function shapeRow(name: string, lines: string[], timings: ReturnType<typeof timeRound>[]): string {
  const rateOf = (seconds: number[]) => whole(lines.length / median(seconds));
  return row(
    name,
    whole(lines.join('').length / lines.length),
    rateOf(timings.map(({ parsing }) => parsing)),
    rateOf(timings.map(({ matching }) => matching)),
    rateOf(timings.map(({ parsing, matching }) => parsing + matching)),
  );
}

/** From a Sysmon event's text to its place in an alert, with all of SigmaHQ's rules loaded. */
export async function measureSigma(archive: string, cleanUp: CleanUp): Promise<void> {
  if (!existsSync(archive)) {
    console.log(`\nSigma is skipped: there is no ${archive}. Name one with --sigma-rules.`);
    return;
  }
  const folder = await temporaryFolder();
  cleanUp.add(() => removeFolder(folder));
  const rules = await rulesIn(archive, folder);
  const scanner = new Scanner(rules);
  const shapes = Object.entries(sysmonShapes).map(([name, write]) => ({
    name,
    lines: linesOf({ draw: (...at) => [write(drawSysmonEvent(...at))] }, eventsPerShape),
    timings: [] as ReturnType<typeof timeRound>[],
  }));
  for (let round = 0; round < warmUpRounds + rounds; round++)
    for (const { lines, timings } of shapes) timings.push(timeRound(lines, scanner));

  const hits = new Set(shapes.flatMap(({ timings }) => timings.map((timing) => timing.hits)));
  if (hits.size > 1) throw new Error(`The shapes differ in their hits: ${[...hits].join(', ')}`);
  console.log(
    [
      '',
      `${whole(rules.length - scanner.problems.size)} of ${whole(rules.length)} Sigma rules run, ` +
        `with ${[...hits].map(whole).join()} hits in ${whole(eventsPerShape)} Sysmon events`,
      row('Events per CPU-second', 'bytes each', 'parsed', 'matched', 'both'),
      ...shapes.map(({ name, lines, timings }) => shapeRow(name, lines, timings.slice(-rounds))),
    ].join('\n'),
  );
}
