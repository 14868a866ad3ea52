import { compileQuery, QueryError, type Plan } from '@guardianx/detection/search';

/** For each field, a pattern of the texts that a query looks for in it. */
export type Sought = Map<string, RegExp>;

const escape = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

function patternsOf(plan: Plan, isNegated = false): [string, string][] {
  if (plan.kind === 'NOT') return patternsOf(plan.part, !isNegated);
  if (plan.kind !== 'term') return plan.parts.flatMap((part) => patternsOf(part, isNegated));
  if (isNegated) return [];
  const patterns = plan.equals ? [`^${escape(plan.equals)}$`] : plan.pieces.map(escape);
  return patterns.filter(Boolean).map((pattern) => [plan.field, pattern]);
}

export function soughtBy(query = ''): Sought {
  const byField = new Map<string, string[]>();
  try {
    for (const [field, pattern] of patternsOf(compileQuery(query).plan)) {
      byField.set(field, [...(byField.get(field) ?? []), pattern]);
    }
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
  }
  // The longest first, so that "password" wins over "pass".
  const join = (patterns: string[]) => patterns.sort((a, b) => b.length - a.length).join('|');
  return new Map([...byField].map(([field, all]) => [field, new RegExp(`(${join(all)})`, 'iu')]));
}

const mostMarks = 50;

/** The text in pieces, of which every second one is a match. */
export function splitMatches(text: string, pattern: RegExp | undefined): string[] {
  const pieces = pattern ? text.split(pattern, 2 * mostMarks) : [text];
  const rest = text.slice(pieces.join('').length);
  return pieces.length % 2 === 0 ? [...pieces, rest] : pieces;
}

const excerptLength = 500;
const lead = 24;

/** More than a cell can show, from near the first match if that would be out of sight. */
export function excerpt(text: string, pattern: RegExp | undefined): string {
  const at = pattern ? text.search(pattern) : 0;
  if (at < 3 * lead) return text.slice(0, excerptLength);
  return `…${text.slice(at - lead, at - lead + excerptLength)}`;
}
