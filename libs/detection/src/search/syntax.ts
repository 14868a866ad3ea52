import { everything, joined, negated, type QueryNode } from './nodes';
import { QueryError } from './query-error';
import { readRange } from './read-range';
import { asText, noBoosts, readPhrase, readUnquoted } from './read-value';
import { awaitsValue, tokenise, type Token } from './tokens';

/** One of the things that AND joins, and where it stands in the query. */
export interface Conjunct {
  node: QueryNode;
  at: number;
  end: number;
}

const deepest = 32;
const rangeExample = 'source.port:[1 TO 1024]';

export const nodeOf = (alternatives: Conjunct[][]): QueryNode =>
  joined(
    'OR',
    alternatives.map((conjuncts) =>
      joined(
        'AND',
        conjuncts.map(({ node }) => node),
      ),
    ),
  );

/** An empty query matches everything. */
export const parseQuery = (query: string): QueryNode => nodeOf(parseAlternatives(query));

/** What OR joins, outside all brackets. NOT binds tighter than AND, and AND tighter than OR. */
export function parseAlternatives(query: string): Conjunct[][] {
  const tokens = tokenise(query);
  const end: Token = { kind: 'end', text: '', at: query.length, end: query.length };
  let position = 0;
  const peek = () => tokens[position] ?? end;
  const next = () => tokens[position++] ?? end;
  const take = (kind: Token['kind']) => peek().kind === kind && ++position > 0;

  // `field` is set inside the brackets of `field:(a OR b)`.
  function alternatives(field: string | undefined, depth: number): Conjunct[][] {
    const found = [conjunction(field, depth)];
    while (take('OR')) found.push(conjunction(field, depth));
    return found;
  }

  function conjunction(field: string | undefined, depth: number): Conjunct[] {
    const found: Conjunct[] = [];
    do {
      const { at } = peek();
      found.push({ node: term(field, depth), at, end: tokens[position - 1]?.end ?? at });
    } while (take('AND') || !['OR', ')', 'end'].includes(peek().kind));
    return found;
  }

  function term(field: string | undefined, depth: number): QueryNode {
    const before = tokens[position - 1];
    const token = next();
    const { kind, text, at } = token;
    if (depth > deepest) throw new QueryError(`The query nests more than ${deepest} deep`, at);
    switch (kind) {
      case 'NOT':
        return negated(term(field, depth + 1));
      case '+':
        return term(field, depth + 1);
      case '(': {
        const inner = nodeOf(alternatives(field, depth + 1));
        if (!take(')')) throw new QueryError('This bracket is never closed', at);
        return inner;
      }
      case 'field':
        if (field === undefined) return term(text, depth);
        throw new QueryError(`The brackets after ${field}: hold values, and no other field`, at);
      case '!=':
      case 'compare':
        if (field === undefined) {
          const problem = `${text} needs a field before it, as in source.port ${text} 22`;
          throw new QueryError(`${problem}. ${asText('it')}`, at);
        }
        return kind === '!=' ? negated(term(field, depth + 1)) : comparison(field, token);
      case '[':
        if (field !== undefined) return range(field, token);
        throw new QueryError(`A range needs a field, as in ${rangeExample}. ${asText(text)}`, at);
      case 'phrase':
        return readPhrase(field, token);
      case 'word':
        if (!awaitsValue(before) && /^[+-](?!\.?\d|$)/.test(text)) {
          throw new QueryError(`Write NOT to leave something out. ${asText(text)}`, at);
        }
        return readUnquoted(query, field, token);
      default:
        throw new QueryError(describeGap(before, token), at);
    }
  }

  function bound(): Token {
    const before = tokens[position - 1];
    const token = next();
    if (token.kind === 'word' || token.kind === 'phrase') return token;
    throw new QueryError(`Expected a value after ${before?.text ?? ''}`, token.at);
  }

  function comparison(field: string, { text: sign }: Token): QueryNode {
    const limit = { token: bound(), isIncluded: sign.endsWith('=') };
    return readRange(field, sign.startsWith('>') ? { low: limit } : { high: limit });
  }

  function range(field: string, opening: Token): QueryNode {
    const [low, to] = [bound(), next()];
    if (to.kind !== 'word' || to.text.toUpperCase() !== 'TO') {
      throw new QueryError(`Expected TO, as in ${rangeExample}. ${asText('a bracket')}`, to.at);
    }
    const [high, closing] = [bound(), next()];
    if (closing.kind === 'end') throw new QueryError('This range is never closed', opening.at);
    if (closing.kind !== ']') throw new QueryError('Expected ] or } to end the range', closing.at);
    if (query[closing.end] === '^') throw new QueryError(noBoosts, closing.end);
    return readRange(field, {
      low: { token: low, isIncluded: opening.text === '[' },
      high: { token: high, isIncluded: closing.text === ']' },
    });
  }

  const last = tokens.at(-1);
  if (!last) return [[{ node: everything, at: 0, end: 0 }]];
  if (last.kind === 'unclosed') throw new QueryError('This quote is never closed', last.at);
  const found = alternatives(undefined, 0);
  if (peek().kind === ')') throw new QueryError('This bracket was never opened', peek().at);
  return found;
}

function describeGap(before: Token | undefined, found: Token): string {
  if (!before) return `Expected something to search for before ${found.text}`;
  if (before.kind !== 'field') return `Expected something to search for after ${before.text}`;
  return `Expected a value after ${before.text}: (to find that as text, put it in quotes)`;
}
