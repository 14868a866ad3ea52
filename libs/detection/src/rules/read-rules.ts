import {
  describeProblems,
  messageOf,
  ruleDefinitionSchema,
  type Condition,
  type RuleDefinition,
  type Scalar,
} from '@guardianx/contracts';
import { parseAllDocuments } from 'yaml';
import { regexProblem } from '../predicates/condition';
import { parseQuery } from '../search/syntax';

export interface RuleFile {
  rules: RuleDefinition[];
  /** Why each rule that is missing from `rules` cannot run. */
  problems: string[];
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

function readRule(value: unknown, into: RuleFile): void {
  const parsed = ruleDefinitionSchema.safeParse(value);
  if (parsed.success) {
    const problems = searchProblems(parsed.data);
    if (problems.length === 0) into.rules.push(parsed.data);
    else into.problems.push(`"${parsed.data.name}": ${problems.join('; ')}`);
    return;
  }
  const record = isRecord(value) ? value : {};
  const name = record.name ?? record.title;
  const reason =
    'detection' in record && 'logsource' in record
      ? 'it is a Sigma rule, and only native rules can run'
      : describeProblems(parsed.error);
  into.problems.push(typeof name === 'string' ? `"${name}": ${reason}` : reason);
}

/** Reads YAML or JSON: one rule, a list of rules, or several documents. One bad rule spoils no other. */
export function readRules(text: string): RuleFile {
  const file: RuleFile = { rules: [], problems: [] };
  for (const document of parseAllDocuments(text)) {
    try {
      const [syntaxError] = document.errors;
      if (syntaxError) throw syntaxError;
      const content: unknown = document.toJS();
      if (content !== null) for (const value of [content].flat()) readRule(value, file);
    } catch (error) {
      const message = messageOf(error);
      file.problems.push(message.replace(/:?\n[^]*/, ''));
    }
  }
  if (file.rules.length + file.problems.length === 0) file.problems.push('it holds no rule');
  return file;
}

function problemsOf(
  { requiredPatterns }: RuleDefinition,
  operation: Condition['operation'],
  problemOf: (value: Scalar) => string | undefined,
): string[] {
  return requiredPatterns.flatMap((pattern, index) =>
    [pattern, ...(pattern.or ?? [])]
      .flatMap((clause): Condition[] => [clause, ...(clause.and ?? [])])
      .filter((condition) => condition.operation === operation)
      .flatMap(({ value }) => problemOf(value) ?? [])
      .map((problem) => `Pattern ${index + 1} has an invalid ${operation}: ${problem}`),
  );
}

/** An invalid regex does not stop a rule, but it never matches, so its author must hear of it. */
export const regexProblems = (rule: RuleDefinition): string[] =>
  problemsOf(rule, 'regex', regexProblem);

function queryProblem(query: Scalar): string | undefined {
  try {
    parseQuery(String(query));
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** A rule with a broken query cannot be compiled. */
export const searchProblems = (rule: RuleDefinition): string[] =>
  problemsOf(rule, 'search', queryProblem);
