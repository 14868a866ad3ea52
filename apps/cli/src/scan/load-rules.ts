import { limits, type RuleDefinition } from '@guardianx/contracts';
import {
  archiveKindOf,
  decodeRuleFile,
  isRuleFile,
  readRules,
  regexProblems,
  ruleFileTooLarge,
} from '@guardianx/detection';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileError, openFile } from '../input/open-file';
import { note } from '../output/notes';
import { noteProblem } from '../rules/note-problem';

const isFolder = (path: string) =>
  stat(path).then(
    (it) => it.isDirectory(),
    () => false,
  );

/** Links are followed, but each folder is read once, since a link may lead back up. */
async function ruleFilesIn(folder: string, seen = new Set<string>()): Promise<string[]> {
  const real = await realpath(folder);
  if (seen.has(real)) return [];
  seen.add(real);
  const files: string[][] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.name.startsWith('.')) continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory() || (entry.isSymbolicLink() && (await isFolder(path))))
      files.push(await ruleFilesIn(path, seen));
    else if (isRuleFile(entry.name)) files.push([path]);
  }
  return files.flat();
}

export async function filesAt(path: string): Promise<string[]> {
  try {
    return (await stat(path)).isDirectory() ? (await ruleFilesIn(path)).sort() : [path];
  } catch (error) {
    throw fileError(path, error);
  }
}

export async function readText(file: string, tooLarge = ruleFileTooLarge): Promise<string> {
  let bytes = Buffer.alloc(0);
  for await (const piece of openFile(file)) {
    bytes = Buffer.concat([bytes, piece]);
    if (archiveKindOf(bytes)) throw new Error('this is an archive. Unpack it first');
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
