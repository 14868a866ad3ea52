import { emptyReading, type FormatReader, type Reading } from '../../reading';
import type { Clock } from '../../time/read-time';
import { readCarrier } from './carrier';
import { readSyslogMessage } from './message';
import { highestPriority, setPriority } from './priority';
import { readRfc3164 } from './rfc3164';
import { readRfc5424 } from './rfc5424';
import { readUsualHeader } from './usual-header';

const carriageReturn = 13;
/** A file that was captured from TCP still has each frame's length before it. */
const priorityShape = /^(?:\d{1,6} )?<(\d{1,3})>/;

export const readSyslog: FormatReader = (text, context) => {
  const line = withoutLineEnd(text);
  const reading = readCarrier(line, readHeader, context) ?? readHeader(line, context);
  if (reading) readSyslogMessage(reading);
  return reading;
};

const readHeader = (line: string, clock: Clock) =>
  readUsualHeader(line, clock) ?? readAnyHeader(line, clock);

export function readAnyHeader(line: string, clock: Clock): Reading | undefined {
  const reading = emptyReading('');
  const priority = priorityShape.exec(line);
  if (!priority) {
    const isSyslog =
      (line.startsWith('1 2') && readRfc5424(line, reading, clock)) ||
      readRfc3164(line, false, reading, clock);
    return isSyslog ? reading : undefined;
  }

  if (Number(priority[1]) > highestPriority) return undefined;
  setPriority(reading, Number(priority[1]));
  const rest = line.slice(priority[0].length);
  if (!readRfc5424(rest, reading, clock)) readRfc3164(rest.trimStart(), true, reading, clock);
  return reading;
}

function withoutLineEnd(text: string): string {
  let end = text.length;
  if (text.charCodeAt(end - 1) > carriageReturn) return text;
  while (end > 0 && '\r\n\0'.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
