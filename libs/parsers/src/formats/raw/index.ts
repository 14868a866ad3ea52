import { severityOfLevel } from '../../levels';
import { addFlag, emptyReading, type ParseContext, type Reading } from '../../reading';
import { findTime } from '../../time/read-time';

const levelAfterTime = /^[\s\]|:-]{1,6}(?:\[([A-Za-z]{3,13}) ?\]|([A-Z]{3,13})\b)/;

/** Text in no known format. Most applications start a line with its time and then its level. */
export function readRaw(text: string, context: ParseContext): Reading {
  const reading = emptyReading(text);
  reading.unread = text;
  const found = findTime(text, text.startsWith('[') ? 1 : 0, context);
  const rest = text.slice(found?.end);
  // Without its PM, the time would be twelve hours out.
  if (!found || /^ ?[AP]M\b/i.test(rest)) return reading;

  reading.time = found.time;
  if (found.time === undefined) addFlag(reading.fields, 'unreadable_time');
  const [, bracketed, level = bracketed] = levelAfterTime.exec(rest) ?? [];
  reading.severity = severityOfLevel(level ?? '');
  if (level && reading.severity) reading.fields['log.level'] = level.toLowerCase();
  return reading;
}
