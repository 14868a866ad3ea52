import type { ParseContext } from '../reading';
import { dayMs } from './iso-text';
import { fromWallClock } from './zone';

export type Clock = Pick<ParseContext, 'timezone' | 'dateOrder' | 'receivedAt' | 'writtenAt'>;

/** A time as it was written. The year and the offset from UTC may be missing. */
export interface Written {
  year: number | undefined;
  month: number;
  day: number;
  msOfDay: number;
  offset: number | undefined;
}

const endOfYear9999 = Date.UTC(10_000, 0);
export const inRange = (time: number) => (time >= 0 && time < endOfYear9999 ? time : undefined);

const receiptOf = (clock: Clock) => clock.writtenAt ?? clock.receivedAt;

export const monthNames = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const monthByUsualName = new Map(
  monthNames.map((name, month) => [name.charAt(0).toUpperCase() + name.slice(1), month]),
);
export const monthOf = (name = '') =>
  monthByUsualName.get(name) ?? monthNames.indexOf(name.toLowerCase());

/** A leap second stays in its own minute. */
export function toMsOfDay(hour: number, minute: number, second: number, fraction?: string): number {
  if (hour > 23 || minute > 59 || second > 60) return NaN;
  const ms = second === 60 ? -1 : fraction ? Number(fraction.padEnd(3, '0')) : 0;
  return (hour * 3600 + minute * 60 + second) * 1000 + ms;
}

export function offsetOf(zone: string | undefined): number | undefined {
  if (zone === undefined) return undefined;
  const match = /([+-])(\d\d??):?(\d\d)?$/.exec(zone);
  if (!match) return 0;
  const [hours, minutes] = [Number(match[2]), Number(match[3] ?? 0)];
  if (hours > 23 || minutes > 59) return NaN;
  return (match[1] === '-' ? -60_000 : 60_000) * (hours * 60 + minutes);
}

// Logs mostly share their month, and `Date.UTC` is a call out of compiled code.
let lastMonth = { year: NaN, month: NaN, start: NaN, end: NaN };

function spanOf(year: number, month: number): { start: number; end: number } {
  if (year !== lastMonth.year || month !== lastMonth.month) {
    lastMonth = { year, month, start: Date.UTC(year, month), end: Date.UTC(year, month + 1) };
  }
  return lastMonth;
}

function timeInYear(year: number, written: Written, clock: Clock): number | undefined {
  const { month, day, msOfDay, offset } = written;
  const { start, end } = spanOf(year, month);
  const midnight = start + (day - 1) * dayMs;
  const exists = year >= 1969 && month >= 0 && month < 12 && day >= 1 && msOfDay >= 0;
  if (!exists || midnight >= end) return undefined;
  const wall = midnight + msOfDay;
  return inRange(
    offset === undefined ? fromWallClock(wall, clock.timezone, receiptOf(clock)) : wall - offset,
  );
}

// The logs of a batch share their time of receipt.
let lastYear = { time: NaN, year: NaN };

function yearOf(time: number): number {
  if (time !== lastYear.time) lastYear = { time, year: new Date(time).getUTCFullYear() };
  return lastYear.year;
}

/** A time with no year takes the latest year that puts it at most two days after its receipt. */
export function timeOf(written: Written, clock: Clock): number | undefined {
  if (written.year !== undefined) return timeInYear(written.year, written, clock);
  const latest = receiptOf(clock) + 2 * dayMs;
  // The sender's zone may be in the next year already, and a leap day may be eight years back.
  const firstTry = yearOf(latest + dayMs);
  for (let year = firstTry; year >= firstTry - 8; year--) {
    const time = timeInYear(year, written, clock);
    if (time !== undefined && time <= latest) return time;
  }
  return undefined;
}
