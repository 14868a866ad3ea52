import type { ParseContext } from '../reading';
import { dayMs } from './iso-text';
import { fromWallClock } from './zone';

export type Clock = Pick<ParseContext, 'timezone' | 'receivedAt' | 'writtenAt'>;

/** Text in the shape of a time. `time` is undefined where there is no such moment, as on 30 Feb. */
export interface FoundTime {
  time: number | undefined;
  end: number;
}

/** A time as it was written. The year and the offset from UTC may be missing. */
interface Written {
  year: number | undefined;
  month: number;
  day: number;
  msOfDay: number;
  offset: number | undefined;
}

const endOfYear9999 = Date.UTC(10_000, 0);
const inRange = (time: number) => (time >= 0 && time < endOfYear9999 ? time : undefined);

const receiptOf = (clock: Clock) => clock.writtenAt ?? clock.receivedAt;

const monthNames = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const monthOf = (name = '') => monthNames.indexOf(name.toLowerCase());

const clockShape = String.raw`(\d\d?):(\d\d):(\d\d)(?:[.,](\d{1,3})\d*)?`;
const zoneShape = String.raw`((?:Z| ?UTC| ?GMT)(?![\w.+-])|(?: (?:UTC|GMT)?)?[+-]\d\d(?::?\d\d)?\b)?`;
const monthShape = `(${monthNames.join('|')})`;
const weekdayShape = '(?:(?:mon|tue|wed|thu|fri|sat|sun),? )?';
const yearShape = String.raw`((?:19|20)\d\d)`;

/** 2026-03-14T09:26:53.250+01:00, also with a space or slashes. */
const yearFirst = new RegExp(
  String.raw`(\d{4})[-/](\d\d)[-/](\d\d)[T ]${clockShape}${zoneShape}`,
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

/** Reads the four groups of `clockShape`. A leap second stays in its own minute. */
function msOfDayAt(match: RegExpExecArray, at: number): number {
  const hour = Number(match[at]);
  const minute = Number(match[at + 1]);
  const second = Number(match[at + 2]);
  if (hour > 23 || minute > 59 || second > 60) return NaN;
  const fraction = match[at + 3];
  const ms = second === 60 ? -1 : fraction ? Number(fraction.padEnd(3, '0')) : 0;
  return (hour * 3600 + minute * 60 + second) * 1000 + ms;
}

function offsetOf(zone: string | undefined): number | undefined {
  if (zone === undefined) return undefined;
  const match = /([+-])(\d\d):?(\d\d)?/.exec(zone);
  if (!match) return 0;
  const [hours, minutes] = [Number(match[2]), Number(match[3] ?? 0)];
  if (hours > 23 || minutes > 59) return NaN;
  return (match[1] === '-' ? -60_000 : 60_000) * (hours * 60 + minutes);
}

function timeInYear(year: number, written: Written, clock: Clock): number | undefined {
  const { month, day, msOfDay, offset } = written;
  const midnight = Date.UTC(year, month, day);
  const exists = year >= 1969 && month >= 0 && month < 12 && day >= 1 && msOfDay >= 0;
  if (!exists || (day > 28 && midnight >= Date.UTC(year, month + 1))) return undefined;
  const wall = midnight + msOfDay;
  return inRange(
    offset === undefined ? fromWallClock(wall, clock.timezone, receiptOf(clock)) : wall - offset,
  );
}

/** A time with no year takes the latest year that puts it at most two days after its receipt. */
function timeOf(written: Written, clock: Clock): number | undefined {
  if (written.year !== undefined) return timeInYear(written.year, written, clock);
  const latest = receiptOf(clock) + 2 * dayMs;
  // The sender's zone may be in the next year already, and a leap day may be eight years back.
  const firstTry = new Date(latest + dayMs).getUTCFullYear();
  for (let year = firstTry; year >= firstTry - 8; year--) {
    const time = timeInYear(year, written, clock);
    if (time !== undefined && time <= latest) return time;
  }
  return undefined;
}

function matchAt(shape: RegExp, text: string, at: number): RegExpExecArray | null {
  shape.lastIndex = at;
  return shape.exec(text);
}

export function findYearFirstTime(text: string, at: number, clock: Clock): FoundTime | undefined {
  const match = matchAt(yearFirst, text, at);
  if (!match) return undefined;
  const written = {
    year: Number(match[1]),
    month: Number(match[2]) - 1,
    day: Number(match[3]),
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
    day: Number(match[3]),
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

/** Any spelling that has one meaning. 01/02/2026 has two, and is not read. */
export function findTime(text: string, at: number, clock: Clock): FoundTime | undefined {
  return (
    findYearFirstTime(text, at, clock) ??
    findMonthFirstTime(text, at, clock) ??
    findDayFirstTime(text, at, clock)
  );
}

/** Seconds, or their thousandths, millionths or billionths, told apart by size. */
function fromEpoch(count: number): number | undefined {
  // Anything before 1973 is more likely a duration, or a date written as 20260314.
  if (count < 1e8) return undefined;
  if (count < 1e11) return Math.floor(Math.round(count * 1e6) / 1e3);
  const perMs = count < 1e13 ? 1 : count < 1e14 ? NaN : count < 1e17 ? 1e3 : 1e6;
  return inRange(Math.floor(count / perMs));
}

const withoutSeconds = /^(\d{4}[-/]\d\d[-/]\d\d)(?:[T ](\d\d?:\d\d)(?!:))?(?=$|Z| ?[+-]\d)/;

/** Reads a value that is a time and nothing else. */
export function readTime(value: string | number, clock: Clock): number | undefined {
  if (typeof value === 'number') return fromEpoch(value);
  // Nanoseconds are too many digits for a number, and rounding could change the millisecond.
  if (/^\d{19}$/.test(value)) return fromEpoch(Number(value.slice(0, 13)));
  if (/^\d+(\.\d+)?$/.test(value)) return fromEpoch(Number(value));
  const text = value
    .trim()
    .replace(withoutSeconds, (_, date: string, time?: string) => `${date}T${time ?? '00:00'}:00`);
  const found = findTime(text, 0, clock);
  return found?.end === text.length ? found.time : undefined;
}
