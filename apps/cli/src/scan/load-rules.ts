import type { RuleDefinition } from '@guardianx/contracts';
import { readRules, regexProblems } from '@guardianx/detection';
import { decodeText } from '@guardianx/parsers';
import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileError, openFile } from '../input/open-file';
import { note } from '../output/notes';

const largestFile = 1024 * 1024;

/** Hidden files are an editor's or a version control system's, not rules. */
const isRuleFile = (name: string) => /\.(ya?ml|json)$/i.test(name) && !/(^|[\\/])\./.test(name);

async function filesAt(path: string): Promise<string[]> {
  try {
    if (!(await stat(path)).isDirectory()) return [path];
    const names = await readdir(path, { recursive: true });
    return names
      .filter(isRuleFile)
      .sort()
      .map((name) => join(path, name));
  } catch (error) {
    throw fileError(path, error);
  }
}

async function readText(file: string): Promise<string> {
  let bytes = Buffer.alloc(0);
  for await (const piece of openFile(file)) {
    bytes = Buffer.concat([bytes, piece]);
    if (bytes.length > largestFile) throw new Error('a rule file may hold up to 1 MiB');
  }
  const text = decodeText(bytes);
  if (/[\0\uFFFD]/.test(text)) throw new Error('this is not UTF-8 text. Save it as UTF-8');
  return text;
}

async function rulesIn(file: string): Promise<RuleDefinition[]> {
  try {
    const { rules, problems } = readRules(await readText(file));
    for (const problem of problems) note(`${file}: cannot run: ${problem}`);
    for (const rule of rules) {
      for (const problem of regexProblems(rule))
        note(`${file}: "${rule.name}": ${problem}. It never matches.`);
    }
    for (const { name, isActive } of rules)
      if (!isActive) note(`${file}: "${name}" is inactive, and is left out.`);
    return rules.filter(({ isActive }) => isActive);
  } catch (error) {
    note(fileError(file, error).message);
    return [];
  }
}

export async function loadRules(paths: string[]): Promise<RuleDefinition[]> {
  const files = (await Promise.all(paths.map(filesAt))).flat();
  const rules: RuleDefinition[] = [];
  // A file that is named by itself and through its folder is still one file.
  for (const file of new Map(files.map((name) => [resolve(name), name])).values())
    rules.push(...(await rulesIn(file)));
  if (rules.length === 0) throw new Error(`There is no rule that can run in ${paths.join(', ')}`);
  return rules;
}
