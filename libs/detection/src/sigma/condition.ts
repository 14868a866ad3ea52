import { likeWildcard } from '../predicates/wildcard';
import { quoted } from './sigma-error';

/** A condition, with each `1 of` and `all of` spelt out. */
export type ConditionNode =
  | { kind: 'AND' | 'OR'; parts: ConditionNode[] }
  | { kind: 'NOT'; part: ConditionNode }
  | { kind: 'search'; name: string };

const deepest = 50;
const quantifiers = new Map<string, 'AND' | 'OR'>([
  ['1', 'OR'],
  ['any', 'OR'],
  ['all', 'AND'],
]);

/** A name that begins with an underscore is left out, unless the pattern begins with one too. */
function namesLike(pattern: string, names: ReadonlySet<string>): string[] {
  const stretches = (pattern === 'them' ? '*' : pattern).split('*').map((text) => [text]);
  const { test } = likeWildcard(stretches, true);
  return [...names].filter(
    (name) => test(name) && (pattern.startsWith('_') || !name.startsWith('_')),
  );
}

/** `count` hears of each use of a search, and may throw where there are too many. */
export function parseCondition(
  text: string,
  names: ReadonlySet<string>,
  count: (uses: number) => void = () => undefined,
): ConditionNode {
  if (text.includes('||')) throw new Error('write "or" in place of "||"');
  if (text.includes('|')) {
    throw new Error(
      'Sigma no longer has aggregations such as "| count()" and "| near". Write a correlation rule',
    );
  }
  const tokens = text.match(/[()]|[^\s()]+/g) ?? [];
  let at = 0;

  /** Operators are in lower case, but older rules have capitals. A search may have such a name. */
  function take(word: string): boolean {
    const token = tokens[at];
    const isNext = token === word || (token?.toLowerCase() === word && !names.has(token));
    if (isNext) at++;
    return isNext;
  }

  function chain(kind: 'AND' | 'OR', next: () => ConditionNode): ConditionNode {
    const first = next();
    const parts = [first];
    while (take(kind.toLowerCase())) parts.push(next());
    return parts.length === 1 ? first : { kind, parts };
  }

  const either = (depth: number) => chain('OR', () => chain('AND', () => operand(depth)));

  function quantified(quantifier: string): ConditionNode {
    const kind = quantifiers.get(quantifier.toLowerCase());
    if (!kind) throw new Error(`${quoted(`${quantifier} of`)} must be "1 of" or "all of"`);
    const pattern = tokens[at++] ?? '';
    const found = namesLike(pattern, names);
    if (found.length === 0) throw new Error(`no search has a name like ${quoted(pattern)}`);
    count(found.length);
    return { kind, parts: found.map((name) => ({ kind: 'search', name })) };
  }

  function operand(depth: number): ConditionNode {
    if (depth > deepest) throw new Error(`it may nest up to ${deepest} levels deep`);
    if (take('not')) return { kind: 'NOT', part: operand(depth + 1) };
    if (take('(')) {
      const inner = either(depth + 1);
      if (!take(')')) throw unexpected('")"');
      return inner;
    }
    const name = tokens[at];
    if (name === undefined || ['and', 'or', ')'].includes(name)) throw unexpected('a search');
    at++;
    if (take('of')) return quantified(name);
    if (!names.has(name)) throw new Error(`there is no search named ${quoted(name)}`);
    count(1);
    return { kind: 'search', name };
  }

  function unexpected(wanted: string): Error {
    const token = tokens[at];
    return new Error(`expected ${wanted}, but found ${token ? quoted(token) : 'the end'}`);
  }

  const condition = either(0);
  if (at < tokens.length) throw unexpected('"and" or "or"');
  return condition;
}
