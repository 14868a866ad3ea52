import { huntNoticeType, limits, markFields, type SecurityEvent } from '@guardianx/contracts';
import { quoteField, stixTypeOf, termFor, type IndicatorHit } from '@guardianx/detection';

/** A search finds a phrase inside longer words too, so it takes a character from either side. */
function phraseAround(text: string, message: string): string {
  const at = message.indexOf(text);
  const phrase = message.slice(Math.max(at - 1, 0), at + text.length + 1);
  return `"${phrase.replace(/["\\]/g, '\\$&')}"`;
}

/** Finds an event that a hunt has found, and as many of the others as one term can. */
export function termOfHit(
  { fields, message }: SecurityEvent,
  { value, field, text }: IndicatorHit,
): string {
  if (field === 'message') return phraseAround(text, message);
  // The text may be part of a command or of a list, or a path together with its site.
  const own = [fields[field]].flat().filter((it) => typeof it === 'string');
  if (!own.includes(text)) {
    const whole = own.find((it) => it.includes(text) || text.endsWith(it));
    return termFor(field, whole ?? text);
  }
  const type = stixTypeOf(value);
  const isRange = type.endsWith('-addr') && value.includes('/');
  if (isRange && /^[\d.]+$|^[\da-f]*:[\da-f:.]+$/i.test(text))
    return `${quoteField(field)}:${value}`;
  if (type === 'domain-name' && text.endsWith(`.${value}`))
    return `${quoteField(field)}:*.${value}`;
  return termFor(field, text);
}

/** Events are never changed once stored, so those that a hunt found have no mark to go by. */
export function queryOf(value: string, huntedTerms: string[]): string {
  const notNotices = ` -sourceType:${huntNoticeType}`;
  const room = limits.queryLength - notNotices.length - '()'.length;
  const query = huntedTerms.reduce(
    (soFar, term) => (`${soFar} OR ${term}`.length <= room ? `${soFar} OR ${term}` : soFar),
    termFor(markFields.allNames, value),
  );
  // A notice's message names the value too.
  return huntedTerms.some((term) => term.startsWith('"')) ? `(${query})${notNotices}` : query;
}
