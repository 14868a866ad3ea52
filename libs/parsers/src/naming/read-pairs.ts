import type { Fields } from '@guardianx/contracts';
import { readIp } from '../address';
import { severityOfLevel } from '../levels';
import { emptyReading, flagTime, type Reading } from '../reading';
import { isoText } from '../time/iso-text';
import { readTime, withDate, type Clock } from '../time/read-time';
import { knownZone } from '../time/zone';
import { addOwn, setTyped } from '../typed-fields';
import { setOutcome, setProtocol } from './classify';
import { commonNameOf, type CommonName } from './common-names';

export type Pair = [name: string, value: string];

const absent = new Set(['', '-', 'N/A', 'n/a', 'None']);

function bare(value: string): string {
  const text = value.trim();
  return text.length > 2 && text.startsWith('"') && text.indexOf('"', 1) === text.length - 1
    ? text.slice(1, -1)
    : text;
}

/**
 * Keeps named values as they are, and adds what their names mean: first by the format's own
 * `standard`, whose keys are in lower case, and then by common use.
 */
export function readPairs(
  pairs: Pair[],
  clock: Clock,
  standard?: Map<string, CommonName>,
): Reading {
  const reading = emptyReading('');
  const { fields } = reading;
  const found = new Map<string, { value: string; rank: number; name: string }>();
  for (const [name, value] of pairs) {
    if (value === '') continue;
    addOwn(fields, name, value);
    const common = standard?.get(name.toLowerCase()) ?? commonNameOf(name);
    if (!common || (absent.has(value) && common.meaning !== '@message')) continue;
    const { meaning, rank } = common;
    if (rank < (found.get(meaning)?.rank ?? Infinity)) found.set(meaning, { value, rank, name });
  }
  for (const [meaning, { value }] of found) {
    if (!meaning.startsWith('@') && !(meaning in fields)) setTyped(fields, meaning, bare(value));
  }
  takeAddress(fields, 'source.domain', 'source.ip');
  takeAddress(fields, 'destination.domain', 'destination.ip');
  setUser(fields);

  const own = (meaning: string) => found.get(meaning)?.value;
  const category = own('@category');
  reading.message = own('@message') ?? '';
  if (found.get('@message')?.name === 'message') delete fields.message;
  reading.severity = severityOfLevel(own('@level')?.trim() ?? '');
  if (category !== undefined && !/^\d+$/.test(category)) reading.category = category;
  setOutcome(fields, own('@outcome'));
  setProtocol(fields, own('@protocol'));

  const time = withDate(own('@time'), own('@date')) ?? own('@date');
  const inUtc = /utc\)?$/i.test((found.get('@time') ?? found.get('@date'))?.name ?? '');
  if (time !== undefined) setTime(reading, time, inUtc ? 'UTC' : own('@zone'), clock);
  return reading;
}

/** As in a Windows event, `CORP\mira` is the user `mira`, so that rules see one person. */
function setUser(fields: Fields): void {
  const user = fields['user.name'] ?? fields['source.user.name'] ?? fields['destination.user.name'];
  if (user === undefined) return;
  const [, domain, name = user] = /^([^\\]+)\\+([^\\]+)$/.exec(String(user)) ?? [];
  fields['user.name'] = name;
  if (domain !== undefined) fields['user.domain'] ??= domain;
}

/** Senders that know no name for a host put its address there. */
function takeAddress(fields: Fields, from: string, to: string): void {
  const name = fields[from];
  const ip = typeof name === 'string' ? readIp(name) : undefined;
  if (ip !== undefined) fields[to] ??= ip;
}

/** A spreadsheet counts days, and 25,569 of them had passed in 1970. These are from 1995 to 2064. */
function fromSerial(time: string): string {
  const days = /^\d{5}(?:[.,]\d+)?$/.test(time) ? Number(time.replace(',', '.')) : NaN;
  if (!(days >= 35_000 && days < 60_000)) return time;
  return isoText(Math.round((days - 25_569) * 86_400) * 1000).slice(0, -'Z'.length);
}

const endsInPlace = /^(.{1,64}\d) ([A-Z][a-z]+\/[\w/+-]+)$/;

function setTime(reading: Reading, text: string, given: string | undefined, clock: Clock): void {
  const [, clockPart, place] = (text.includes('/') && endsInPlace.exec(text)) || [];
  const [time, zone] = clockPart && place && knownZone(place) ? [clockPart, place] : [text, given];
  const timezone = zone?.includes('/') ? knownZone(zone.trim().replaceAll(' ', '_')) : undefined;
  const named = zone !== undefined && !timezone && time.includes(':');
  reading.time =
    (named ? readTime(`${time} ${zone}`, clock) : undefined) ??
    readTime(fromSerial(time), timezone ? { ...clock, timezone } : clock);
  if (reading.time === undefined) flagTime(reading.fields, time);
}
