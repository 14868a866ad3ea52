import { offsetOf, timeOf, toMsOfDay, type Clock, type Written } from './written';
import { offsetByZoneName } from './zone-names';

type Day = Pick<Written, 'year' | 'month' | 'day'>;

const weekday = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const compact = /^((?:19|20)\d\d)(\d\d)(\d\d)[T _-]?(\d\d)(\d\d)(\d\d)/;
/** IBM writes 2026-03-14-09.26.53. */
const dotted = /(?<=\d{4}-\d\d-\d\d)[T -](\d\d)\.(\d\d)\.(\d\d)/;
const clockShape =
  /(?:^|[T\s,:_-])(\d\d?):(\d\d)(?::(\d\d)(?:[.,:](\d{1,3})\d*)?)?(?:\s?([AP])\.?M\b\.?)?/i;
/** What may follow the clock: a zone, its name in brackets, and the year or the whole date. */
const afterClock =
  /^\s*(?:((?:UTC|GMT)?[+-]\d\d?(?::?\d\d)?\b|Z\b)(?: [A-Z]{3,4}\b)?|([A-Z]{3,4})\b(?!-))?\s*(?:\([^)]*\)|\[[^\]]*\])?(.*)$/;
const numericDay = /^(\d{1,4})([/.-]) ?(\d\d?)\2 ?(\d{1,4})\.?$/;

/** Windows and Java write months in the machine's language. */
const monthByName = new Map(
  [
    'jan january janv janvier januar ene gen',
    'feb february févr février februar fev',
    'mar march mars mär märz mrz mrt',
    'apr april avr avril abr',
    'may mai mei mag',
    'jun june juin juni giu',
    'jul july juil juillet juli lug',
    'aug august août ago',
    'sep sept september septembre set',
    'oct october octobre okt oktober ott out',
    'nov november novembre',
    'dec december déc décembre dez dezember dic',
  ].flatMap((names, month) => names.split(' ').map((name) => [name, month])),
);

function fullYear(digits: string): number {
  if (digits.length !== 2) return Number(digits);
  return Number(digits) + (Number(digits) < 70 ? 2000 : 1900);
}

const dayOf = (year: string | undefined, month: number, day: string): Day => ({
  year: year === undefined ? undefined : fullYear(year),
  month,
  day: Number(day),
});

/** Every day that the text could mean. */
function daysOf(text: string, { dateOrder }: Clock): Day[] {
  const [, first, separator, middle = '', last = ''] = numericDay.exec(text) ?? [];
  if (first !== undefined) {
    const yearFirst = dayOf(first, Number(middle) - 1, last);
    const dayFirst = dayOf(last, Number(middle) - 1, first);
    if (first.length === 4) return [yearFirst];
    const monthFirst = dayOf(last, Number(first) - 1, middle);
    if (dateOrder === 'dmy') return [dayFirst];
    if (dateOrder === 'mdy') return [monthFirst];
    if (dateOrder === 'ymd' && last.length <= 2) return [yearFirst];
    // Wherever dates are written with dots, the day comes first.
    if (separator === '.') return [dayFirst];
    return first.length === 2 ? [dayFirst, monthFirst, yearFirst] : [dayFirst, monthFirst];
  }
  const plain = text.replace(/(?<=\d)(?:st|nd|rd|th)\b|\bat$/g, '');
  const [name = ''] = /\p{L}+/u.exec(plain) ?? [];
  const month = monthByName.get(name.toLowerCase());
  if (month === undefined) return [];
  const rest = plain.replace(name, ' ');
  const [a, b, more] = rest.split(/[\s,./-]+/).filter(Boolean);
  if (a === undefined || more !== undefined || !/^\d+$/.test(a + (b ?? ''))) return [];
  return [a.length === 4 ? dayOf(a, month, b ?? '') : dayOf(b, month, a)];
}

/** A name that has several meanings is taken for the source's zone, if the source has one. */
function offsetOfName(name: string, { timezone = 'UTC' }: Clock): number | undefined {
  return offsetByZoneName.get(name) ?? (timezone === 'UTC' ? NaN : undefined);
}

function msOfClock([, hours, minutes, seconds, fraction, half]: RegExpExecArray): number {
  let hour = Number(hours);
  if (half !== undefined && hour <= 12) hour = (hour % 12) + (/p/i.test(half) ? 12 : 0);
  return toMsOfDay(hour, Number(minutes), Number(seconds ?? 0), fraction);
}

/** Reads a time as people and spreadsheets write it, provided that it has only one meaning. */
export function readSpelling(value: string, clock: Clock): number | undefined {
  if (value.length > 100) return undefined;
  const text = value
    .replace(weekday, '')
    .replace(compact, '$1-$2-$3T$4:$5:$6')
    .replace(dotted, 'T$1:$2:$3');
  const time = clockShape.exec(text);
  const after = time ? text.slice(time.index + time[0].length) : '';
  const [, zone, word, rest = ''] = afterClock.exec(after) ?? [];
  const name = word !== undefined && !monthByName.has(word.toLowerCase()) ? word : undefined;
  const date = `${text.slice(0, time?.index)} ${name ? '' : (word ?? '')} ${rest}`;

  const msOfDay = time ? msOfClock(time) : 0;
  const offset = name === undefined ? offsetOf(zone) : offsetOfName(name, clock);
  const times = new Set<number | undefined>();
  for (const day of daysOf(date.replace(/\s+/g, ' ').replace(/^[ ,]+|[ ,]+$/g, ''), clock)) {
    times.add(timeOf({ ...day, msOfDay, offset }, clock));
  }
  times.delete(undefined);
  return times.size === 1 ? [...times][0] : undefined;
}
