import { limits, type Fields } from '@guardianx/contracts';
import { severityOfLevel } from '../levels';
import { flagTime, unflagTime, type ParseContext, type Reading } from '../reading';
import { readTime, withDate } from '../time/read-time';
import { setTyped } from '../typed-fields';
import { extractorOf } from './compile';

/** The values of the first pattern that matches. A pattern that cannot be used never does. */
function firstMatch(text: string, patterns: readonly string[]): Map<string, string> | undefined {
  for (const pattern of patterns) {
    const extractor = extractorOf(pattern);
    if (typeof extractor === 'string') continue;
    const matcher = extractor.regex.matcher(text);
    if (!matcher.find()) continue;
    const values = new Map<string, string>();
    extractor.names.forEach((name, index) => {
      const value = matcher.group(`g${index}`);
      if (value && !values.has(name)) values.set(name, value);
    });
    return values;
  }
  return undefined;
}

/** Adds what a source's own patterns find in the message, and answers whether one matched. */
export function extract(reading: Reading, context: ParseContext): boolean {
  const text = reading.message.slice(0, limits.extractedLength);
  const values = firstMatch(text, context.extractors ?? []);
  if (!values) return false;

  const fields: Fields = {};
  let time: string | undefined;
  for (const [name, value] of values) {
    if (['time', 'timestamp', '@timestamp'].includes(name)) time = value;
    else if (name === 'message') reading.message = value;
    else if (name === 'category') reading.category = value;
    else if (['severity', 'level', 'log.level'].includes(name)) {
      reading.severity = severityOfLevel(value) ?? reading.severity;
      fields['log.level'] = value.toLowerCase();
    } else setTyped(fields, name, value);
  }
  // A loose pattern must not replace the address that sshd saw with one from a user's name.
  if (reading.unread === undefined) reading.fields = { ...fields, ...reading.fields };
  else Object.assign(reading.fields, fields);

  const written = withDate(time, values.get('date'));
  if (written !== undefined) {
    reading.time = readTime(written, context) ?? reading.time;
    if (reading.time === undefined) flagTime(reading.fields, written);
    else unflagTime(reading.fields);
  }
  return true;
}
