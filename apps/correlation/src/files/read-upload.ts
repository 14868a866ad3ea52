import { limits, messageOf, type RuleProblem } from '@guardianx/contracts';
import { decodeRuleFile, ruleFileTooLarge } from '@guardianx/detection';
import { haveSameContent } from '../rules/rule-content';
import { readDrafts, type PlacedDraft } from './read-drafts';
import { Refusal } from './refusal';
import { unpack, type RuleFile } from './unpack';

type InFile<T> = T & { file: string };
export type FiledDraft = InFile<PlacedDraft>;

export interface Upload {
  drafts: FiledDraft[];
  refused: InFile<RuleProblem>[];
  skipped: string[];
}

/**
 * SigmaHQ's repository keeps its live rules in `rules` and `rules-…`, beside retired ones and the
 * YAML of its tools. Its release archives hold only the live ones.
 */
function isWantedAmong(files: RuleFile[]): (file: RuleFile) => boolean {
  const parentsOf = (folder: RegExp) => files.flatMap(({ path }) => folder.exec(path)?.[1] ?? []);
  const withRules = new Set(parentsOf(/^((?:[^/]*\/)*?)rules\//));
  const root = parentsOf(/^((?:[^/]*\/)*?)(?:deprecated|unsupported)\//).find((parent) =>
    withRules.has(parent),
  );
  return ({ path }) =>
    root === undefined || !path.startsWith(root) || /^rules[^/]*\//.test(path.slice(root.length));
}

function readFile({ bytes }: RuleFile): ReturnType<typeof readDrafts> {
  try {
    if (!bytes) throw new Error(ruleFileTooLarge);
    return readDrafts(decodeRuleFile(bytes));
  } catch (error) {
    return { drafts: [], problems: [{ line: 1, reason: messageOf(error) }] };
  }
}

/** Of rules with one id, the first is taken and the others are refused. */
function gather(files: RuleFile[]): Omit<Upload, 'skipped'> {
  const drafts = new Map<string, FiledDraft>();
  const refused: Upload['refused'] = [];
  for (const source of files) {
    const file = source.path;
    const found = readFile(source);
    for (const problem of found.problems) refused.push({ file, ...problem });
    for (const draft of found.drafts) {
      const { id, line, definition } = draft;
      const first = drafts.get(id);
      if (!first) {
        drafts.set(id, { ...draft, file });
        continue;
      }
      const other = haveSameContent(first.definition, definition) ? 'a copy' : 'another rule';
      const place = first.file === file ? `line ${first.line}` : `${first.file}:${first.line}`;
      const reason = `its id, ${id}, is taken by ${other} at ${place}`;
      refused.push({ file, line, rule: definition.name, reason });
    }
    if (drafts.size + refused.length > limits.rules)
      throw new Refusal(`An import may hold up to ${limits.rules} rules`, 413);
  }
  return { drafts: [...drafts.values()], refused };
}

export async function readUpload(input: { bytes: Uint8Array; fileName: string }): Promise<Upload> {
  const { buffer, byteOffset, length } = input.bytes;
  const files = await unpack(Buffer.from(buffer, byteOffset, length), input.fileName);
  const isWanted = isWantedAmong(files);
  const skipped = files.filter((file) => !isWanted(file)).map(({ path }) => path);
  return { ...gather(files.filter(isWanted)), skipped };
}

export const readText = (text: string) => gather([{ path: '', bytes: Buffer.from(text) }]);
