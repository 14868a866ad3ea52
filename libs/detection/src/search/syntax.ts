import { QueryError } from './query-error';
import { tokenise, type Token } from './tokens';

export type QueryNode =
  | { kind: 'AND' | 'OR'; parts: QueryNode[] }
  | { kind: 'NOT'; part: QueryNode }
  | { kind: 'text'; value: string }
  | { kind: 'equals'; field: string; value: string }
  | { kind: 'exists'; field: string };

const deepest = 32;
const everything: QueryNode = { kind: 'AND', parts: [] };

/** NOT binds tighter than AND, and AND tighter than OR. An empty query matches everything. */
export function parseQuery(query: string): QueryNode {
  const tokens = tokenise(query);
  let position = 0;
  const peek = (): Token => tokens[position] ?? { kind: 'end', text: '', at: query.length };
  const take = (kind: Token['kind']) => peek().kind === kind && ++position > 0;

  // `field` is set inside the brackets of `field:(a OR b)`.
  function alternatives(field: string | undefined, depth: number): QueryNode {
    const parts = [conjunction(field, depth)];
    while (take('OR')) parts.push(conjunction(field, depth));
    return { kind: 'OR', parts };
  }

  function conjunction(field: string | undefined, depth: number): QueryNode {
    const parts = [term(field, depth)];
    while (take('AND') || !['OR', ')', 'end'].includes(peek().kind)) parts.push(term(field, depth));
    return { kind: 'AND', parts };
  }

  function term(field: string | undefined, depth: number): QueryNode {
    const { kind, text, at } = peek();
    if (depth > deepest) throw new QueryError(`The query nests more than ${deepest} deep`, at);
    const before = tokens[position++ - 1];
    switch (kind) {
      case 'NOT':
        return { kind, part: term(field, depth + 1) };
      case '(': {
        const inner = alternatives(field, depth + 1);
        if (!take(')')) throw new QueryError('This bracket is never closed', at);
        return inner;
      }
      case 'field':
        if (field === undefined) return term(text, depth);
        throw new QueryError(`The brackets after ${field}: hold values, and no other field`, at);
      case '*':
        return field === undefined ? everything : { kind: 'exists', field };
      case 'word':
      case 'phrase':
        if (field === undefined) return { kind: 'text', value: text };
        return { kind: 'equals', field, value: text };
      default:
        throw new QueryError(describeGap(before, text), at);
    }
  }

  if (take('end')) return everything;
  const root = alternatives(undefined, 0);
  if (peek().kind === ')') throw new QueryError('This bracket was never opened', peek().at);
  return root;
}

function describeGap(before: Token | undefined, found: string): string {
  if (!before) return `Expected something to search for before ${found}`;
  if (before.kind !== 'field') return `Expected something to search for after ${before.text}`;
  return `Expected a value after ${before.text}: (to find that as text, put it in quotes)`;
}
