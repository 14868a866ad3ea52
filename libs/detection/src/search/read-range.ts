import { severities } from '@guardianx/contracts';
import { scales, type Bound, type Scale } from '../predicates/range';
import type { QueryNode } from './nodes';
import { QueryError } from './query-error';
import { checkSigns, existsField } from './read-value';
import type { Token } from './tokens';
import { plainText, readWord } from './words';

/** One end of a range, as it was typed. */
export interface End {
  token: Token;
  isIncluded: boolean;
}

const scaleOfField = new Map<string, Scale>([
  ['severity', 'severity'],
  ['timestamp', 'time'],
  ['receivedAt', 'time'],
]);
const recognised = ['number', 'time', 'ipv4', 'ipv6'] as const;

const descriptions: Record<Scale, string> = {
  number: 'a number',
  time: 'a time, such as 2026-03-14 or 2026-03-14T09:30:00+01:00',
  ipv4: 'an IPv4 address',
  ipv6: 'an IPv6 address',
  severity: `a severity: ${severities.join(', ')}`,
  text: 'a text',
};

const dateMaths = /^now(?:$|[+/-])|^\d{4}-.*\|\|/i;

function textOf(token: Token): string {
  const text = token.kind === 'phrase' ? token.text : plainText(readWord(token.text));
  if (token.kind === 'word') checkSigns(token);
  if (text === undefined) throw new QueryError('A bound cannot have wildcards', token.at);
  if (dateMaths.test(text)) {
    const advice = "Give a time such as 2026-03-14T09:30:00Z, or set the search's time range";
    throw new QueryError(`Date maths is not supported. ${advice}`, token.at);
  }
  return text;
}

function scaleOf(token: Token): Scale {
  const text = textOf(token);
  const scale = recognised.find((name) => scales[name](text) !== undefined);
  if (scale) return scale;
  if (/^\d{4}-\d\d-\d\d/.test(text)) return 'time';
  // 10kb or 1,000 in the order of the alphabet is seldom what was meant.
  if (token.kind === 'word' && /^[+-]?\d/.test(text)) {
    const advice = 'To compare it as text, put it in quotes';
    throw new QueryError(`${text} is no number, time or address. ${advice}`, token.at);
  }
  return 'text';
}

function boundOf({ token, isIncluded }: End, scale: Scale): Bound {
  const place = scales[scale](textOf(token));
  if (place === undefined || (scale === 'text' && scaleOf(token) !== scale)) {
    throw new QueryError(`Expected ${descriptions[scale]}`, token.at);
  }
  return { place, isIncluded };
}

const closed = (end: End | undefined) =>
  end?.token.kind === 'word' && end.token.text === '*' ? undefined : end;

/** The field, or else the first bound, decides how values are put in order. */
export function readRange(name: string, ends: { low?: End; high?: End }): QueryNode {
  const field = name === '@timestamp' ? 'timestamp' : name;
  const [low, high] = [closed(ends.low), closed(ends.high)];
  const first = low ?? high;
  if (!first) return { kind: 'exists', field };
  if (field === existsField) throw new QueryError("Expected a field's name", first.token.at);
  const scale = scaleOfField.get(field) ?? scaleOf(first.token);
  const range = { scale, low: low && boundOf(low, scale), high: high && boundOf(high, scale) };
  return { kind: 'range', field, range };
}
