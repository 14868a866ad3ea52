import { unescape } from './words';

type Operator = 'AND' | 'OR' | 'NOT';
type Mark = '(' | ')' | '[' | ']' | '+' | '!=' | 'compare';

export interface Token {
  /** `[` and `]` stand for braces too. `unclosed` is a phrase that lacks its last quote. */
  kind: 'field' | 'word' | 'phrase' | 'unclosed' | Operator | Mark | 'end';
  /** A field or a phrase without its quotes and escapes, and anything else as it was typed. */
  text: string;
  at: number;
  end: number;
}

const name = String.raw`([\p{L}_@](?:[\p{L}\p{N}_@.-]|\\.)*)`;
const notAnOperator = String.raw`(?!(?:and|or|not)\s)`;
/** In `from ::1` the colons are the address's. */
const fieldShape = new RegExp(String.raw`${notAnOperator}${name}(?::|\s+:(?!:))`, 'isuy');
/** The `port` of `port >= 22`. An arrow, as in `a->b`, is no comparison. */
const comparedShape = new RegExp(
  String.raw`${notAnOperator}${name}(?<!-)(?=\s*(?:[<>]|!=))`,
  'isuy',
);
/** An IPv6 address, a URL or a Windows path has a colon, and names no field. */
const notAField = /[\da-f]{1,4}:(?::|[\da-f]{1,4}:)|[a-z]+:\/\/|[a-z]:\\{1,2}[\p{L}\p{N}$]/iuy;
const phraseShape = /"((?:[^"\\]|\\.?)*)("?)/sy;
const wordShape = /(?:[^\s()"\\]|\\.?)+/sy;
const boundShape = /(?:[^\s()"\\\]}]|\\.?)+/sy;
const comparisonShape = /[<>]=?|!=/y;
/** Before a number a sign is part of it. */
const signShape = /(?<![^\s(!])[+-](?![\s)+-]|\.?\d|$)/y;

const operators = new Map<string, Operator>([
  ['AND', 'AND'],
  ['&&', 'AND'],
  ['OR', 'OR'],
  ['||', 'OR'],
  ['NOT', 'NOT'],
]);

export const isOperator = (word: string): boolean => operators.has(word.toUpperCase());

/** Whether the token after this one is a value, whatever it looks like. */
export const awaitsValue = (token: Token | undefined): boolean =>
  token?.kind === 'field' || token?.kind === 'compare' || token?.kind === '!=';

export function matchAt(shape: RegExp, query: string, at: number): RegExpExecArray | null {
  shape.lastIndex = at;
  return shape.exec(query);
}

/** Takes any text, finished or not. What is wrong with it is for the parser to say. */
export function tokenise(query: string): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  let isInRange = false;
  const match = (shape: RegExp) => matchAt(shape, query, at);
  const token = (kind: Token['kind'], typed: string, text = typed): Token => ({
    kind,
    text,
    at,
    end: at + typed.length,
  });

  function next(character: string): Token {
    if (character === '(' || character === ')') return token(character, character);
    const phrase = match(phraseShape);
    if (phrase) {
      const [typed, text = '', quote] = phrase;
      return token(quote ? 'phrase' : 'unclosed', typed, text.replace(/\\(["\\])/g, '$1'));
    }
    if (isInRange) {
      const bound = match(boundShape);
      return bound ? token('word', bound[0]) : token(']', character);
    }
    if (character === '[' || character === '{') return token('[', character);
    const [comparison] = match(comparisonShape) ?? [];
    if (comparison) return token(comparison === '!=' ? '!=' : 'compare', comparison);
    if (character === '!') return token('NOT', character);

    const isValue = awaitsValue(tokens.at(-1));
    if (!isValue) {
      if (match(signShape)) return token(character === '-' ? 'NOT' : '+', character);
      const field = match(notAField) ? null : (match(fieldShape) ?? match(comparedShape));
      if (field) return token('field', field[0], unescape(field[1] ?? ''));
    }
    const word = match(wordShape)?.[0] ?? character;
    // `state:or` is a value, but `user.name: OR x` has lost its value.
    return token(operators.get(isValue ? word : word.toUpperCase()) ?? 'word', word);
  }

  while (at < query.length) {
    const character = query.charAt(at);
    if (/\s/.test(character)) at++;
    else {
      const found = next(character);
      if (found.kind === '[' || found.kind === ']') isInRange = found.kind === '[';
      tokens.push(found);
      at = found.end;
    }
  }
  return tokens;
}
