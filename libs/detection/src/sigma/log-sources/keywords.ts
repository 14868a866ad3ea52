import type { Scalar, SecurityEvent } from '@guardianx/contracts';
import type { Field } from '../../matcher/expression';

const isWindowsData = (name: string) =>
  name.startsWith('winlog.event_data.') || name.startsWith('winlog.user_data.');

const isWindows = ({ fields }: SecurityEvent) => typeof fields['winlog.event_id'] === 'number';

/** The same event must give the same answer in every shape, so its markup is left out. */
function windowsNames({ fields }: SecurityEvent): string[] {
  return [...Object.keys(fields).filter(isWindowsData), 'winlog.provider_name'];
}

function valuesNamed({ fields, message }: SecurityEvent, names: string[]): Scalar[] {
  const values: Scalar[] = [message];
  for (const name of names) {
    const value = fields[name];
    if (Array.isArray(value)) for (const item of value) values.push(item);
    else if (value !== undefined) values.push(value);
  }
  return values;
}

function everyValue(event: SecurityEvent): Scalar[] {
  if (isWindows(event)) return valuesNamed(event, windowsNames(event));
  return [event.rawLog, ...valuesNamed(event, Object.keys(event.fields))];
}

/** A log that escapes nothing holds each of its values as it is, and is all that need be searched. */
function wholeText(event: SecurityEvent): Scalar | Scalar[] {
  const { format, rawLog, fields } = event;
  if (format === 'raw') return rawLog;
  const isPlain =
    (format === 'syslog' || !(isWindows(event) || rawLog.includes('\\'))) &&
    fields['event.module'] !== 'auditd';
  return isPlain ? rawLog : everyValue(event);
}

const members = (event: SecurityEvent) =>
  isWindows(event)
    ? [...windowsNames(event), 'message']
    : ['message', ...Object.keys(event.fields), 'rawLog'];

const anywhere: Field = { key: 'keywords', read: wholeText, members };
const byValue: Field = { key: 'values', read: everyValue, members };

/** What keywords search: the log's text, or each value where they must fit one from end to end. */
export const keywordField = (isAnywhere: boolean): Field => (isAnywhere ? anywhere : byValue);
