import { QueryError } from './query-error';

export interface Token {
  kind: 'field' | 'word' | 'phrase' | '*' | '(' | ')' | 'AND' | 'OR' | 'NOT' | 'end';
  /** With quotes and escapes removed. */
  text: string;
  at: number;
}

const fieldShape = /([\p{L}_@](?:[\p{L}\p{N}_@.-]|\\.)*)\s*:/suy;
const phraseShape = /"((?:[^"\\]|\\.)*)"/sy;
const wordShape = /(?:[^\s()"\\]|\\.?)+/sy;
/** An IPv6 address or a URL has colons, and names no field. */
const notAField = /(?:[\da-f]{1,4}:(?::|[\da-f]{1,4}:)|[a-z]+:\/\/)/iy;

/** Syntax that has a meaning in Lucene or KQL. Reading it as text would give wrong answers. */
const reserved: [RegExp, string][] = [
  [/[*?]/, 'Wildcards are not supported'],
  [/[<>]|^=|!=/, 'Comparisons are not supported'],
  [/^[[{]/, 'Ranges are not supported'],
  [/^(?:[\d.]+\.\d+|[\da-f]*:[\da-f:.]*)\/\d+$/i, 'Address ranges (CIDR) are not supported'],
  [/^(?:&&|\|\|?)$|^!/, 'Write AND, OR and NOT as words'],
];
const signed = /^[+-]\D/;

const unescape = (text: string) => text.replace(/\\([^\p{L}\p{N}])/gu, '$1');

function matchAt(shape: RegExp, query: string, at: number): RegExpExecArray | null {
  shape.lastIndex = at;
  return shape.exec(query);
}

export function tokenise(query: string): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  const add = (kind: Token['kind'], text: string, length: number) => {
    tokens.push({ kind, text, at });
    at += length;
  };

  while (at < query.length) {
    const character = query.charAt(at);
    if (/\s/.test(character)) at++;
    else if (character === '(' || character === ')') add(character, character, 1);
    else if (character === '"') {
      const [whole, text = ''] = matchAt(phraseShape, query, at) ?? [];
      if (!whole) throw new QueryError('This quote is never closed', at);
      add('phrase', text.replace(/\\(["\\])/g, '$1'), whole.length);
    } else {
      const isValue = tokens.at(-1)?.kind === 'field';
      const mayBeField = !isValue && !matchAt(notAField, query, at);
      const field = mayBeField ? matchAt(fieldShape, query, at) : null;
      const word = matchAt(wordShape, query, at)?.[0] ?? character;
      if (field) add('field', unescape(field[1] ?? ''), field[0].length);
      else add(kindOfWord(word, isValue, at), unescape(word), word.length);
    }
  }
  add('end', '', 0);
  return tokens;
}

function kindOfWord(word: string, isValue: boolean, at: number): Token['kind'] {
  if (word === '*') return word;
  const upper = word.toUpperCase();
  const isOperator = upper === 'AND' || upper === 'OR' || upper === 'NOT';
  // `state:or` is a value, but `user.name: OR x` has lost its value.
  if (isOperator && (!isValue || word === upper)) return upper;

  const unescaped = word.replace(/\\./gs, '_');
  const problem =
    !isValue && signed.test(unescaped)
      ? 'Write NOT to leave something out'
      : reserved.find(([shape]) => shape.test(unescaped))?.[1];
  if (problem) throw new QueryError(`${problem}. To find ${word} as text, put it in quotes`, at);
  return 'word';
}
