import { existsField } from './read-value';
import { tokenise, type Token } from './tokens';
import { textOfWord, unescape } from './words';

interface Typing {
  /** What stands between `start` and the caret, without its quote and escapes. */
  prefix: string;
  /** The part of the query that a suggestion replaces. It may reach past the caret. */
  start: number;
  end: number;
}

export type Completion =
  /** Replace the span with `quoteField(name) + suffix`. The suffix is a colon, where one is due. */
  | (Typing & { kind: 'field'; suffix: string })
  /** Replace the span with `quoteValue(value)`. */
  | (Typing & { kind: 'value'; field: string });

/** The field whose value would come after these tokens. */
function fieldAfter(tokens: Token[]): string | undefined {
  const enclosing: (string | undefined)[] = [];
  let field: string | undefined;
  for (const { kind, text } of tokens) {
    if (kind === 'field') field = text;
    else if (kind === '(' || kind === '[') enclosing.push(field);
    else if (!['NOT', '+', '!=', 'compare'].includes(kind)) {
      if (kind === ')' || kind === ']') enclosing.pop();
      field = enclosing.at(-1);
    }
  }
  return field;
}

function isTypedAt({ kind, text, at, end }: Token, caret: number, query: string): boolean {
  if (caret < at || caret > end) return false;
  if (kind === 'field') return caret < end || query[end - 1] !== ':';
  // `or` may be the start of `organization.name`.
  return ['word', 'phrase', 'unclosed'].includes(kind) || /^\p{L}/u.test(text);
}

function prefixOf({ kind, at }: Token, caret: number, query: string): string {
  const typed = query.slice(at, caret);
  if (kind === 'phrase' || kind === 'unclosed') return tokenise(typed)[0]?.text ?? '';
  return kind === 'field' ? unescape(typed.trimEnd()) : textOfWord(typed);
}

/** What is being typed at the caret. Undefined where nothing fits, as in a phrase with no field. */
export function completionAt(query: string, caret: number): Completion | undefined {
  const tokens = tokenise(query);
  const typed = tokens.find((token) => isTypedAt(token, caret, query));
  const start = typed?.at ?? caret;
  const before = tokens.filter(({ end }) => end <= start);
  const field = fieldAfter(before);
  const last = before.at(-1);
  const isAfterBracket = (last?.kind === ')' || last?.kind === ']') && last.end === caret;
  if (isAfterBracket || (typed?.kind === 'phrase' && typed.end === caret)) return undefined;

  // An open quote runs to the end of the query, over terms that were there before it.
  const end = typed && typed.kind !== 'unclosed' ? typed.end : caret;
  const typing = { prefix: typed ? prefixOf(typed, caret, query) : '', start, end };
  if (field === existsField) return { kind: 'field', suffix: '', ...typing };
  if (field === undefined) {
    const isQuoted = typed?.kind === 'phrase' || typed?.kind === 'unclosed';
    return isQuoted ? undefined : { kind: 'field', suffix: ':', ...typing };
  }
  return { kind: 'value', field, ...typing };
}
