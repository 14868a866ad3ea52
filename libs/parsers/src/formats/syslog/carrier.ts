import { writesOnlyProse } from '../../programs';
import { emptyReading, type Reading } from '../../reading';
import { findLeadingTime, type Clock } from '../../time/read-time';

const recordStart = /(?<![^\s>:\]\uFEFF])(?:CEF|LEEF): ?\d(?:\.\d)?\|/;
const longestPrefix = 1024;
const version = /^1 (?=\d{4}-)/;
/** A counter, or the dash that stands for an absent part. */
const filler = /^(?:\d*|-):?$/;
const nameShape = /^([\w./:-]*[\w/])(?:\[\d+\])?:?$/;

/**
 * Devices put all kinds of half-made headers before CEF and LEEF. The record counts only if
 * nothing but a header is before it, so that text which merely quotes one stays text.
 */
export function readCarrier(
  line: string,
  readHeader: (text: string, clock: Clock) => Reading | undefined,
  clock: Clock,
): Reading | undefined {
  const at = line.includes('EF:') ? line.slice(0, longestPrefix).search(recordStart) : -1;
  if (at <= 0) return undefined;
  const prefix = line.slice(0, at);
  const reading = readHeader(prefix, clock) ?? emptyReading(prefix);
  if (!takeLeftovers(reading, clock) || writesOnlyProse(reading)) return undefined;
  reading.message = line.slice(at);
  return reading;
}

/** Answers whether what the standard headers left over is more of a header. */
function takeLeftovers(reading: Reading, clock: Clock): boolean {
  const { fields } = reading;
  let rest = reading.message.replace(version, '').trim();
  const found = findLeadingTime(rest, 0, clock);
  if (found) [reading.time, rest] = [reading.time ?? found.time, rest.slice(found.end)];

  const words = rest.split(/\s+/).filter((word) => !filler.test(word));
  const free = ['host.name', 'process.name'].filter((name) => !(name in fields));
  // With no time, two words are more likely prose, and after a tag even one is.
  const room = 'process.name' in fields ? 0 : reading.time === undefined ? 1 : free.length;
  if (words.length > room) return false;
  for (const [index, name] of free.entries()) {
    const word = words[index];
    if (word === undefined) break;
    const value = nameShape.exec(word)?.[1];
    if (value === undefined) return false;
    fields[name] = value;
  }
  return true;
}
