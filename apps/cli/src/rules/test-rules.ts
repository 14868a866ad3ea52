import type { RuleDefinition, RuleProblem, TestResult } from '@guardianx/contracts';
import {
  linkRules,
  linksOf,
  readRules,
  regexProblems,
  runTests,
  usedBy,
  type LinkedRule,
} from '@guardianx/detection';
import { resolve } from 'node:path';
import { assets } from '../assets';
import { fileError } from '../input/open-file';
import { note } from '../output/notes';
import { printRows, type Column } from '../output/print-rows';
import { loadLists } from '../scan/load-lists';
import { filesAt, readText } from '../scan/load-rules';
import type { TestOptions } from './command';
import { noteProblem } from './note-problem';

interface FiledRule extends LinkedRule {
  file: string;
  line: number;
  definition: RuleDefinition;
}

const columns: Column<TestResult>[] = [
  { title: 'Result', width: 6, text: ({ passed }) => (passed ? 'pass' : 'FAIL') },
  { title: 'Rule', width: 40, text: ({ ruleId }) => ruleId },
  { title: 'Test', text: ({ name }) => name },
];

/** Names the rules that are broken, and counts them. */
class Faults {
  count = 0;

  add(file: string, problem: RuleProblem): void {
    this.count++;
    noteProblem(file, 'cannot run', problem);
  }

  addRule({ file, line, definition }: FiledRule, reason: string | undefined): void {
    if (reason) this.add(file, { line, rule: definition.name, reason });
  }
}

async function rulesIn(file: string, faults: Faults): Promise<FiledRule[]> {
  try {
    const { rules, lines, faults: problems } = readRules(await readText(file));
    for (const problem of problems) faults.add(file, problem);
    return rules.map((definition, index) => ({
      id: definition.id ?? definition.name,
      isActive: true,
      links: linksOf(definition),
      file,
      line: lines[index] ?? 1,
      definition,
    }));
  } catch (error) {
    faults.count++;
    note(fileError(file, error).message);
    return [];
  }
}

/** What an import would refuse, or could never run. A list can still be set, so it is no fault. */
function checkTogether(rules: FiledRule[], faults: Faults) {
  const linking = linkRules(rules, new Set(rules.flatMap(({ links }) => links.lists)));
  const seen = new Map<string, FiledRule>();
  for (const rule of rules) {
    const first = seen.get(rule.id);
    if (!first) seen.set(rule.id, rule);
    faults.addRule(
      rule,
      first
        ? `its id, ${rule.id}, is taken at ${first.file}:${first.line}`
        : (linking.problems.get(rule.id) ?? regexProblems(rule.definition).join('; ')),
    );
  }
  return linking;
}

export async function testRules(given: string[], options: TestOptions): Promise<void> {
  const paths = given.length > 0 ? given : [assets.rulesFolder];
  const names = (await Promise.all(paths.map(filesAt))).flat();
  if (names.length === 0) throw new Error(`There is no rule file in ${paths.join(', ')}`);
  const lists = await loadLists(options.list ?? []);
  const faults = new Faults();
  const files: FiledRule[][] = [];
  for (const file of new Map(names.map((name) => [resolve(name), name])).values())
    files.push(await rulesIn(file, faults));
  const { find } = checkTogether(files.flat(), faults);

  const definitionsOf = (rules: FiledRule[]) => rules.map(({ definition }) => definition);
  const results = files.flatMap((rules) => {
    const context = { others: definitionsOf(usedBy(rules, find)), lists };
    return runTests(definitionsOf(rules), context).map((result) => {
      const { file = '', line = 1 } = rules.find(({ id }) => id === result.ruleId) ?? {};
      if (result.reason)
        noteProblem(file, 'failed', { line, rule: result.name, reason: result.reason });
      return { file, ...result };
    });
  });
  await printRows([results], columns);

  const failed = results.filter(({ passed }) => !passed).length;
  const untested = files.flat().filter(({ definition }) => !definition.tests?.length).length;
  note(
    `Tests: ${results.length - failed} passed, ${failed} failed. ` +
      `Rules: ${files.flat().length} read, ${untested} with no tests, ${faults.count} broken.`,
  );
  if (failed + faults.count > 0) process.exitCode = 1;
}
