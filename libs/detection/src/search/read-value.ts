import { inNetwork } from '../predicates/address';
import { scales } from '../predicates/range';
import { everything, type QueryNode } from './nodes';
import { QueryError } from './query-error';
import { matchAt, type Token } from './tokens';
import { networkShape, plainText, readWord, withoutEscapes } from './words';

/** Lucene's name for a field whose values are the names of the fields that an event has. */
export const existsField = '_exists_';

const dayMs = 24 * 3600 * 1000;
const addressField = /(?:^|[._])ip$/i;
const regexShape = /\/(?:[^\s"/\\]|\\.)+\/(?![^\s)])/sy;
const wildcardField = /^(?=[\p{L}_@*])[\p{L}\p{N}_@.-]*[*?][\p{L}\p{N}_@.*?-]*:(?![\\/])/u;

export const asText = (word: string): string => `To find ${word} as text, put it in quotes`;

/** Refuses a word whose signs, read as text, would quietly give the wrong answer. */
export function checkSigns({ text, at }: Token): void {
  const word = withoutEscapes(text);
  const comparison = word.search(/[<>]|!=/);
  if (comparison >= 0) {
    const problem = 'A comparison is a field, a sign and a value, as in source.port > 1024';
    throw new QueryError(`${problem}. ${asText(text)}`, at + comparison);
  }
  if (word.startsWith('=')) throw new QueryError(`Write field:value. ${asText(text)}`, at);
  if (word === '|') throw new QueryError(`Write OR for either. ${asText(text)}`, at);
}

/** Refuses Lucene's forms that have no meaning here, where a wildcard shows that it is no text. */
function checkWildcards(query: string, field: string | undefined, { text, at }: Token): void {
  const word = withoutEscapes(text);
  if (/[*?]/.test(withoutEscapes(matchAt(regexShape, query, at)?.[0] ?? ''))) {
    const advice = String.raw`Use * and ?, and for a path write the first / as \/`;
    throw new QueryError(`Regular expressions are not supported. ${advice}`, at);
  }
  if (!/[*?]/.test(word)) return;
  if (field === existsField || (field === undefined && wildcardField.test(word))) {
    const advice = field ? 'Name each field' : String.raw`Name each field, or write \: for a colon`;
    throw new QueryError(`A field's name cannot have wildcards. ${advice}`, at);
  }
  const boost = word.search(/\^[\d.]+$/);
  if (boost >= 0) throw new QueryError(noBoosts, at + boost);
}

export const noBoosts = 'Boosts are not supported: results are in order of time';

function exactly(field: string, value: string): QueryNode {
  if (field === existsField) return { kind: 'exists', field: value };
  return sameTime(field, value) ?? { kind: 'equals', field, value };
}

/** An event's times are stored in one spelling, which few would type. A date stands for its day. */
function sameTime(field: string, value: string): QueryNode | undefined {
  const place = field === 'timestamp' || field === 'receivedAt' ? scales.time(value) : undefined;
  if (place === undefined) return undefined;
  const last = value.includes(':') ? place : place + dayMs - 1;
  const [low, high] = [place, last].map((end) => ({ place: end, isIncluded: true }));
  return { kind: 'range', field, range: { scale: 'time', low, high } };
}

export function readPhrase(field: string | undefined, { text }: Token): QueryNode {
  if (field === undefined) return { kind: 'text', pattern: [[text]] };
  // KQL needs quotes around an IPv6 network, and its users put them around any.
  const isNetwork = addressField.test(field) && networkShape.test(text) && inNetwork(text);
  return isNetwork ? { kind: 'network', field, value: text } : exactly(field, text);
}

export function readUnquoted(query: string, field: string | undefined, token: Token): QueryNode {
  const { text, at } = token;
  if (field === undefined && (text === '*' || text === '*:*')) return everything;
  checkSigns(token);
  checkWildcards(query, field, token);
  if (networkShape.test(text)) {
    if (!inNetwork(text)) {
      throw new QueryError(`This is no network, as 10.0.0.0/8 is. ${asText(text)}`, at);
    }
    if (field !== undefined) return { kind: 'network', field, value: text };
    throw new QueryError(`A network needs a field, as in source.ip:${text}. ${asText(text)}`, at);
  }
  const pattern = readWord(text);
  if (field === undefined) return { kind: 'text', pattern };
  if (text === '*') return { kind: 'exists', field };
  const value = plainText(pattern);
  return value === undefined ? { kind: 'wildcard', field, pattern } : exactly(field, value);
}
