import { classify, composeMessage, severityOfScore } from '../../naming/classify';
import { commonNameOf } from '../../naming/common-names';
import { readPairs, type Pair } from '../../naming/read-pairs';
import { flagTime, hasFlag, unflagTime, type FormatReader } from '../../reading';
import { splitAtKeys } from '../cef/extension';
import { setObserver, splitHeader } from '../cef/header';
import { cefKeys } from '../cef/keys';
import { readJavaTime } from './java-time';

const start = /^LEEF: ?(\d(?:\.\d)?)\|/;
const delimiterField = /^(?:0?x([\da-f]{1,4})|(\\t)|(\W)|)\|/iu;
/** A tab, and what it becomes in rsyslog and in a careless template. */
const tabs = ['\t', '#011', '\\t'];
const attribute = /^\s*([\p{L}\d_@$][^=\t]{0,127})=/u;

/** `LEEF:2.0|vendor|product|version|event|^|key=value^…`. Version 1 has tabs, and no `^|`. */
export const readLeef: FormatReader = (text, context) => {
  const version = text.startsWith('LEEF:') ? start.exec(text) : null;
  if (!version) return undefined;
  const [header, rest] = splitHeader(text, version[0].length, 4);
  if (header.length < 4) return undefined;

  const pairs = attributesOf(rest).map(([key, value]): Pair => [key, value.replaceAll('\\=', '=')]);
  const valueOf = (wanted: string) =>
    pairs.find(([key, value]) => value && key.toLowerCase() === wanted)?.[1].trim();
  const reading = readPairs(pairs, context, cefKeys);
  const { fields } = reading;
  setObserver(fields, header);
  fields['leef.version'] = version[1] ?? '';

  const written = valueOf('devtime');
  if (written !== undefined) {
    reading.time = readJavaTime(written, valueOf('devtimeformat'), context) ?? reading.time;
    if (reading.time === undefined) flagTime(fields, written);
    else if (hasFlag(fields, 'unreadable_time')) unflagTime(fields);
  }
  const [, product = '', , event = ''] = header;
  reading.severity = severityOfScore(valueOf('sev') ?? '') ?? reading.severity;
  reading.message ||= composeMessage(
    fields,
    `${product} ${String(fields['event.action'] ?? event)}`,
  );
  classify(reading, event);
  return reading;
};

function attributesOf(text: string): Pair[] {
  const [field = '', hex, tab, character] = delimiterField.exec(text) ?? [];
  const body = text.slice(field.length);
  const named = hex === undefined ? character : String.fromCharCode(parseInt(hex, 16));
  if (named !== undefined && named !== '\t' && !tab) return splitAt(body, named);

  for (const spelling of tabs) {
    const pairs = body.includes(spelling) ? splitAt(body, spelling) : [];
    if (pairs.length > (spelling === '\t' ? 0 : 1)) return pairs;
  }
  // Against the standard, some senders use pipes or spaces.
  const guesses = [splitAt(body, '|'), splitAtKeys(body)];
  return guesses.sort((a, b) => b.length - a.length).find(isLikely) ?? splitAt(body, '\t');
}

/** Two pairs may well be one value with an equals sign, unless their keys show otherwise. */
function isLikely(pairs: Pair[]): boolean {
  const [first, second] = pairs.map(([key]) => commonNameOf(key));
  return pairs.length > 2 || (Boolean(second) && !(first && first.meaning === '@message'));
}

/** A piece with no key is more of the value before it, which held the delimiter. */
function splitAt(text: string, delimiter: string): Pair[] {
  const pairs: Pair[] = [];
  for (const piece of text.replace(/\r?\n$/, '').split(delimiter)) {
    const [whole, key] = attribute.exec(piece) ?? [];
    const last = pairs.at(-1);
    if (whole && key) pairs.push([key.trimEnd(), piece.slice(whole.length)]);
    else if (last && piece.trim() !== '') last[1] += delimiter + piece;
  }
  return pairs;
}
