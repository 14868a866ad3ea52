import { syslogSeverities } from '../../levels';
import { emptyReading, type FormatReader, type Reading } from '../../reading';
import type { Clock } from '../../time/read-time';
import { readCarrier } from './carrier';
import { readSyslogMessage } from './message';
import { readRfc3164 } from './rfc3164';
import { readRfc5424 } from './rfc5424';

const priorityShape = /^<(\d{1,3})>/;
const highestPriority = 191;
const authenticationFacilities = [4, 10];
export const readSyslog: FormatReader = (text, context) => {
  const line = withoutLineEnd(text);
  const reading = readCarrier(line, readHeader, context) ?? readHeader(line, context);
  if (reading) readSyslogMessage(reading);
  return reading;
};

function readHeader(line: string, clock: Clock): Reading | undefined {
  const reading = emptyReading('');
  const priority = priorityShape.exec(line);
  if (!priority) return readRfc3164(line, false, reading, clock) ? reading : undefined;

  if (Number(priority[1]) > highestPriority) return undefined;
  setPriority(reading, Number(priority[1]));
  const rest = line.slice(priority[0].length);
  if (!readRfc5424(rest, reading, clock)) readRfc3164(rest.trimStart(), true, reading, clock);
  return reading;
}

function withoutLineEnd(text: string): string {
  let end = text.length;
  while (end > 0 && '\r\n\0'.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

export function setPriority(reading: Reading, priority: number): void {
  const [facility, level] = [priority >> 3, priority & 7];
  reading.fields['log.syslog.priority'] = priority;
  reading.fields['log.syslog.facility.code'] = facility;
  reading.fields['log.syslog.severity.code'] = level;
  reading.severity = syslogSeverities[level];
  if (authenticationFacilities.includes(facility)) reading.category = 'Authentication';
}
