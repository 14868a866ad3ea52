import { limits, type RuleDefinition } from '@guardianx/contracts';
import {
  decodeRuleFile,
  isRuleFile,
  readRules,
  regexProblems,
  ruleFileTooLarge,
} from '@guardianx/detection';
import { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileError, openFile } from '../input/open-file';
import { note } from '../output/notes';

export async function filesAt(path: string): Promise<string[]> {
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

export async function readText(file: string): Promise<string> {
  let bytes = Buffer.alloc(0);
  for await (const piece of openFile(file)) {
    bytes = Buffer.concat([bytes, piece]);
    if (bytes.length > limits.ruleFileBytes) throw new Error(ruleFileTooLarge);
  }
  return decodeRuleFile(bytes);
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
