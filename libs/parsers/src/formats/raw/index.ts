import { severityOfLevel } from '../../levels';
import { understandUntagged } from '../../programs';
import { emptyReading, flagTime, type ParseContext, type Reading } from '../../reading';
import { findLeadingTime } from '../../time/read-time';
import { readKeyValue } from '../key-value';
import { nest } from '../nest';

const levelAfterTime = /^[\s\]|:-]{1,6}(?:\[([A-Za-z]{3,13}) ?\]|([A-Z]{3,13})\b)/;

/** Text in no known format. Most applications start a line with its time and then its level. */
export function readRaw(text: string, context: ParseContext): Reading {
  const reading = emptyReading(text);
  if (context.format !== 'raw' && understandUntagged(text.trim(), reading)) return reading;
  reading.unread = text;
  const start = text.startsWith('[') ? 1 : 0;
  const found = findLeadingTime(text, start, context);
  if (!found) return reading;

  reading.time = found.time;
  if (found.time === undefined) flagTime(reading.fields, text.slice(start, found.end));
  const rest = text.slice(found.end);
  const [prefix = '', bracketed, level = bracketed] = levelAfterTime.exec(rest) ?? [];
  reading.severity = severityOfLevel(level ?? '');
  if (level && reading.severity) reading.fields['log.level'] = level.toLowerCase();

  // A source's extractors are written for the whole line.
  if (context.format === 'raw' || context.extractors?.length) return reading;
  const pairs = readKeyValue(rest.slice(reading.severity ? prefix.length : start).trim(), context);
  return pairs ? { ...nest(reading, pairs), format: 'key-value' } : reading;
}
