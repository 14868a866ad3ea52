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
import { noteProblem } from '../rules/note-problem';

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

export async function readText(file: string, tooLarge = ruleFileTooLarge): Promise<string> {
  let bytes = Buffer.alloc(0);
  for await (const piece of openFile(file)) {
    bytes = Buffer.concat([bytes, piece]);
    if (bytes.length > limits.ruleFileBytes) throw new Error(tooLarge);
  }
  return decodeRuleFile(bytes);
}

/** A rule, and where it starts. */
export interface FiledRule {
  definition: RuleDefinition;
  file: string;
  line: number;
}

export const noteRule = ({ definition, file, line }: FiledRule, reason: string): void => {
  noteProblem(file, 'cannot run', { line, rule: definition.name, reason });
};

async function rulesIn(file: string): Promise<FiledRule[]> {
  try {
    const { rules, lines, faults } = readRules(await readText(file));
    for (const fault of faults) noteProblem(file, 'cannot run', fault);
    for (const rule of rules) {
      for (const problem of regexProblems(rule))
        note(`${file}: "${rule.name}": ${problem}. It never matches.`);
      if (!rule.isActive) note(`${file}: "${rule.name}" is inactive, and is left out.`);
    }
    return rules.map((definition, index) => ({ definition, file, line: lines[index] ?? 1 }));
  } catch (error) {
    note(fileError(file, error).message);
    return [];
  }
}

/** Every rule that can be read, inactive ones too. The others are named on standard error. */
export async function loadRules(paths: string[]): Promise<FiledRule[]> {
  const files = (await Promise.all(paths.map(filesAt))).flat();
  const rules: FiledRule[] = [];
  const byId = new Map<string | undefined, FiledRule>();
  // A file that is named by itself and through its folder is still one file.
  for (const file of new Map(files.map((name) => [resolve(name), name])).values()) {
    for (const rule of await rulesIn(file)) {
      const { id, sigma } = rule.definition;
      // Sigma documents refer to one another by id.
      const first = sigma === undefined ? undefined : byId.get(id);
      if (first) noteRule(rule, `its id is taken at ${first.file}:${first.line}`);
      else rules.push(rule);
      if (!byId.has(id)) byId.set(id, rule);
    }
  }
  return rules;
}
