import { matchAt } from '../match-at';
import { monthNames, monthOf, offsetOf, timeOf, toMsOfDay, type Clock } from './written';

/** Text in the shape of a time. `time` is undefined where there is no such moment, as on 30 Feb. */
export interface FoundTime {
  time: number | undefined;
  end: number;
}

const clockShape = String.raw`(\d\d?):(\d\d):(\d\d)(?:[.,](\d{1,3})\d*)?`;
const zoneShape = String.raw`((?:Z| ?UTC| ?GMT)(?![\w.+-])|(?: (?:UTC|GMT)?)?[+-]\d\d(?::?\d\d)?\b)?`;
const monthShape = `(${monthNames.join('|')})`;
const weekdayShape = '(?:(?:mon|tue|wed|thu|fri|sat|sun),? )?';
const yearShape = String.raw`((?:19|20)\d\d)`;

/** 2026-03-14T09:26:53.250+01:00, also with a space, slashes, or Sophos's colons. */
const yearFirst = new RegExp(
  String.raw`(\d{4})[-/:](\d\d)[-/:](\d\d)[T -]${clockShape}${zoneShape}`,
  'iy',
);
/** Mar 14 09:26:53, with a year at any of the places where devices put one. */
const monthFirst = new RegExp(
  String.raw`${weekdayShape}(?:${yearShape} )?${monthShape} {1,2}(\d\d?),? (?:${yearShape} )?` +
    String.raw`${clockShape}${zoneShape}(?: ${yearShape}(?=:? |\]|$))?`,
  'iy',
);
/** 14/Mar/2026:09:26:53 +0100 and Sat, 14 Mar 2026 09:26:53 GMT. */
const dayFirst = new RegExp(
  String.raw`${weekdayShape}(\d\d?)[ /-]${monthShape}[ /-](\d{4})[ :]${clockShape}${zoneShape}`,
  'iy',
);

/** One or two digits. `Number` is general, and so several times slower. */
function small(digits = ''): number {
  const last = digits.charCodeAt(digits.length - 1) - 48;
  return digits.length === 2 ? 10 * (digits.charCodeAt(0) - 48) + last : last;
}

/** Reads the four groups of `clockShape`. */
const msOfDayAt = (match: RegExpExecArray, at: number) =>
  toMsOfDay(small(match[at]), small(match[at + 1]), small(match[at + 2]), match[at + 3]);

export function findYearFirstTime(text: string, at: number, clock: Clock): FoundTime | undefined {
  const match = matchAt(yearFirst, text, at);
  if (!match) return undefined;
  const written = {
    year: Number(match[1]),
    month: small(match[2]) - 1,
    day: small(match[3]),
    msOfDay: msOfDayAt(match, 4),
    offset: offsetOf(match[8]),
  };
  return { time: timeOf(written, clock), end: yearFirst.lastIndex };
}

export function findMonthFirstTime(text: string, at: number, clock: Clock): FoundTime | undefined {
  const match = matchAt(monthFirst, text, at);
  if (!match) return undefined;
  const year = match[1] ?? match[4] ?? match[10];
  const written = {
    year: year === undefined ? undefined : Number(year),
    month: monthOf(match[2]),
    day: small(match[3]),
    msOfDay: msOfDayAt(match, 5),
    offset: offsetOf(match[9]),
  };
  return { time: timeOf(written, clock), end: monthFirst.lastIndex };
}

function findDayFirstTime(text: string, at: number, clock: Clock): FoundTime | undefined {
  const match = matchAt(dayFirst, text, at);
  if (!match) return undefined;
  const written = {
    year: Number(match[3]),
    month: monthOf(match[2]),
    day: Number(match[1]),
    msOfDay: msOfDayAt(match, 4),
    offset: offsetOf(match[8]),
  };
  return { time: timeOf(written, clock), end: dayFirst.lastIndex };
}

/** The spellings that machines use, which are quick to read. */
export function findTime(text: string, at: number, clock: Clock): FoundTime | undefined {
  return (
    findYearFirstTime(text, at, clock) ??
    findMonthFirstTime(text, at, clock) ??
    findDayFirstTime(text, at, clock)
  );
}
