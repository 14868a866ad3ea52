import type { Fields } from '@guardianx/contracts';
import { digitsAt } from '../../digits';
import { emptyReading, type Reading } from '../../reading';
import { monthNames, timeOf, toMsOfDay, type Clock } from '../../time/written';
import { applyPriority, highestPriority } from './priority';
import { facilityWords } from './rfc3164';

const months = monthNames.map((name) => name.charAt(0).toUpperCase() + name.slice(1));
const monthKey = (text: string, at: number) => text.charCodeAt(at + 1) + text.charCodeAt(at + 2);
/** The second and third letters of a month's name have a sum of their own. */
const monthByKey = new Map(months.map((name, month) => [monthKey(name, 0), month]));

/** Where the host stands, a year, a zone or a facility may stand too. */
const host = String.raw`(?!\d{4} |[Uu][Tt][Cc]|[Gg][Mm][Tt]|${facilityWords}\.)[A-Za-z\d][\w.-]{0,254}`;
const tag = String.raw`(?!CEF|LEEF)[\w./-]{1,128}(?:\[\d{1,9}\])?: `;
const usualHeader = new RegExp(
  String.raw`(?:<\d{1,3}>)?(?:${months.join('|')}) [ \d]\d \d\d:\d\d:\d\d ${host} ${tag}`,
  'y',
);

/** Two digits, of which the first may be a space. */
const pairAt = (text: string, at: number) =>
  (text.charCodeAt(at) & 15) * 10 + (text.charCodeAt(at + 1) & 15);

function usualTime(line: string, at: number, clock: Clock): number | undefined {
  const written = {
    year: undefined,
    month: monthByKey.get(monthKey(line, at)) ?? -1,
    day: pairAt(line, at + 4),
    msOfDay: toMsOfDay(pairAt(line, at + 7), pairAt(line, at + 10), pairAt(line, at + 13)),
    offset: undefined,
  };
  return timeOf(written, clock);
}

/**
 * Reads `<38>Mar 14 09:26:53 host tag[42]: `, which most of all logs start with, and leaves any other
 * header to the general readers. It gives what they would, but finds the parts by their places, with no captures.
 */
export function readUsualHeader(line: string, clock: Clock): Reading | undefined {
  usualHeader.lastIndex = 0;
  if (!usualHeader.test(line)) return undefined;
  const end = usualHeader.lastIndex;
  const timeAt = line.startsWith('<') ? line.indexOf('>') + 1 : 0;
  const priority = digitsAt(line, 1, timeAt - 1);
  const time = usualTime(line, timeAt, clock);
  if (time === undefined || priority > highestPriority) return undefined;

  const hostAt = timeAt + 'Mar 14 09:26:53 '.length;
  const tagAt = line.indexOf(' ', hostAt) + 1;
  const idAt = line[end - 3] === ']' ? line.indexOf('[', tagAt) : undefined;
  const hostName = line.slice(hostAt, tagAt - 1);
  const name = line.slice(tagAt, idAt ?? end - 2);

  const reading = emptyReading(line.slice(end));
  reading.time = time;
  // Literals, because adding the names one by one costs as much as finding them.
  const fields: Fields =
    timeAt === 0
      ? { 'host.name': hostName, 'process.name': name }
      : {
          'log.syslog.priority': priority,
          'log.syslog.facility.code': priority >> 3,
          'log.syslog.severity.code': priority & 7,
          'host.name': hostName,
          'process.name': name,
        };
  if (idAt !== undefined) fields['process.pid'] = digitsAt(line, idAt + 1, end - 3);
  reading.fields = fields;
  if (timeAt > 0) applyPriority(reading, priority);
  return reading;
}
