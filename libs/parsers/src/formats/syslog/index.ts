import { repeatCountField } from '@guardianx/contracts';
import { syslogSeverities } from '../../levels';
import { understand } from '../../programs';
import { emptyReading, type FormatReader, type Reading } from '../../reading';
import { readRfc3164 } from './rfc3164';
import { readRfc5424 } from './rfc5424';

const priorityShape = /^<(\d{1,3})>/;
const highestPriority = 191;
const authenticationFacilities = [4, 10];
const repeatShape = /^(?:last )?message repeated ([1-9]\d{0,8}) times?(?:: \[ ?(.*)\])?$/s;
const solarisMessageId = /^\[ID \d+ \w+\.\w+\] /;

export const readSyslog: FormatReader = (text, context) => {
  const line = withoutLineEnd(text);
  const reading = emptyReading('');
  const priority = priorityShape.exec(line);

  if (priority) {
    if (Number(priority[1]) > highestPriority) return undefined;
    setPriority(reading, Number(priority[1]));
    const rest = line.slice(priority[0].length);
    if (!readRfc5424(rest, reading, context)) readRfc3164(rest.trimStart(), true, reading, context);
  } else if (!readRfc3164(line, false, reading, context)) {
    return undefined;
  }

  let said = reading.message.trim();
  const repeat = repeatShape.exec(said);
  if (repeat) {
    reading.fields[repeatCountField] = Number(repeat[1]);
    said = repeat[2]?.trim() ?? '';
  }
  if (said.startsWith('[')) said = said.replace(solarisMessageId, '');
  if (!understand(said, reading)) reading.unread = said;
  reading.category ??= 'System Events';
  return reading;
};

function withoutLineEnd(text: string): string {
  let end = text.length;
  while (end > 0 && '\r\n\0'.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

function setPriority(reading: Reading, priority: number): void {
  const [facility, level] = [priority >> 3, priority & 7];
  reading.fields['log.syslog.priority'] = priority;
  reading.fields['log.syslog.facility.code'] = facility;
  reading.fields['log.syslog.severity.code'] = level;
  reading.severity = syslogSeverities[level];
  if (authenticationFacilities.includes(facility)) reading.category = 'Authentication';
}
