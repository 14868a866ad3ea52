import { limits, type RuleDefinition, type RuleProblem } from '@guardianx/contracts';
import {
  idOf,
  readRules,
  readSwitches,
  regexProblems,
  searchProblems,
  withSigmaId,
} from '@guardianx/detection';
import { draftOf, type RuleDraft } from '../rules/rule-content';
import { Refusal } from './refusal';

export interface PlacedDraft extends RuleDraft {
  line: number;
}

/** A rule with no id gets one from its name, so that importing it again finds it. */
export const ruleIdOf = ({ id, name }: RuleDefinition): string => id ?? idOf(name);

/** The logs of tests are the only part of a rule with free keys and depth, and MongoDB limits both. */
function isStorable(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return (
    depth < limits.nesting &&
    Object.entries(value).every(
      ([key, inner]) => !/\0|^_bsontype$|^\$ref$/.test(key) && isStorable(inner, depth + 1),
    )
  );
}

/** Why a rule that fits its schema is refused all the same. */
export const storageProblems = (rule: RuleDefinition): string[] => [
  ...regexProblems(rule),
  ...searchProblems(rule),
  ...(rule.tests ?? [])
    .filter(({ logs }) => !logs.every((log) => isStorable(log)))
    .map(({ name }) => `A log of the test "${name}" cannot be stored as an object: quote it`),
];

export function readDrafts(text: string): { drafts: PlacedDraft[]; problems: RuleProblem[] } {
  // With or without its last line feed, a file gives the same rules.
  const { rules, lines, faults } = readRules(text.endsWith('\n') ? text : `${text}\n`);
  const problems = [...faults];
  const drafts = rules.flatMap((rule, index) => {
    const line = lines[index] ?? 1;
    const reason = storageProblems(rule).join('; ');
    if (reason) problems.push({ line, rule: rule.name, reason });
    return reason ? [] : { ...draftOf(ruleIdOf(rule), readSwitches(rule)), line };
  });
  return { drafts, problems: problems.sort((a, b) => a.line - b.line) };
}

/** The one rule of a text. Given an `id`, the rule takes it, unless the text names another. */
export function readOne({ text, id }: { text: string; id?: string }): RuleDraft {
  const { drafts, problems } = readDrafts(text);
  if (problems.length > 0)
    throw new Refusal(problems.map(({ line, reason }) => `Line ${line}: ${reason}`).join('; '));
  const [first] = drafts;
  if (!first || drafts.length > 1)
    throw new Refusal(`The text holds ${drafts.length} rules. Give one, or import it as a file`);

  const { line, ...draft } = first;
  if (id === undefined || id === draft.id) return draft;
  const { sigma } = draft.definition;
  if (sigma === undefined && draft.id === idOf(draft.definition.name)) return { ...draft, id };
  const named = sigma && withSigmaId(sigma, id);
  if (!named || named === sigma) throw new Refusal("A rule's id cannot be changed");
  return { ...draft, id, definition: { ...draft.definition, sigma: named } };
}
