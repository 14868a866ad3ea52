import { findTime, type FoundTime } from './find-time';
import { readSpelling } from './spellings';
import { inRange, type Clock } from './written';
import { zoneNameShape } from './zone-names';

export type { Clock };

/** Seconds, or their thousandths, millionths or billionths, told apart by size. */
function fromEpoch(count: number): number | undefined {
  // Anything before 1973 is more likely a duration, or a date written as 20260314.
  if (count < 1e8) return undefined;
  if (count < 1e11) return Math.floor(Math.round(count * 1e6) / 1e3);
  const perMs = count < 1e13 ? 1 : count < 1e14 ? NaN : count < 1e17 ? 1e3 : 1e6;
  return inRange(Math.floor(count / perMs));
}

/** How Windows PowerShell and .NET write a time in JSON. */
const dotNetTime = /^\/Date\((\d+)(?:[+-]\d{4})?\)\/$/;

/** Reads a value that is a time and nothing else. 01/02/2026 has two meanings, and is not read. */
export function readTime(value: string | number, clock: Clock): number | undefined {
  if (typeof value === 'number') return fromEpoch(value);
  const text = value.trim();
  // Nanoseconds are too many digits for a number, and rounding could change the millisecond.
  if (/^\d{19}$/.test(text)) return fromEpoch(Number(text.slice(0, 13)));
  if (/^\d+(\.\d+)?$/.test(text)) return fromEpoch(Number(text)) ?? readSpelling(text, clock);
  const found = findTime(text, 0, clock);
  if (found?.end === text.length) return found.time;
  const count = dotNetTime.exec(text)?.[1];
  return count === undefined ? readSpelling(text, clock) : fromEpoch(Number(count));
}

const numericTime = /\d\d?([/.-])\d\d?\1(?:\d\d){1,2},? \d\d?:\d\d(?::\d\d(?:[.,]\d{1,9})?)?/y;
const suffix = new RegExp(
  String.raw`(?:\s?(?:[AP]M|[ap]m)\b)?(?: ${zoneNameShape}\b(?![.-])(?: (?:19|20)\d\d\b)?)?`,
  'y',
);

/** The time with which a line goes on from `at`, in any spelling. */
export function findLeadingTime(text: string, at: number, clock: Clock): FoundTime | undefined {
  const found = findTime(text, at, clock);
  numericTime.lastIndex = at;
  if (!found && !numericTime.test(text)) return undefined;
  suffix.lastIndex = found?.end ?? numericTime.lastIndex;
  suffix.test(text);
  const end = suffix.lastIndex;
  return end === found?.end ? found : { time: readSpelling(text.slice(at, end), clock), end };
}

const clockAlone = /^\d\d?:\d\d[^/]*$/;

/** Joins a time of day to the date that was written apart from it. */
export function withDate<T>(time: T, date: unknown): T | string {
  const apart = typeof time === 'string' && typeof date === 'string' && clockAlone.test(time);
  return apart ? `${date} ${time}` : time;
}
