import type { Scalar, SecurityEvent } from '@guardianx/contracts';
import type { Field } from '../../matcher/expression';
import { isWindows, textOf } from './readers';
import { dataKeyOf, withData } from './windows-fields';

const windowsHeader = ['winlog.provider_name', 'winlog.computer_name'];

/** A Windows event's markup is left out, as it differs from shape to shape. */
function everyValue(event: SecurityEvent): Scalar[] {
  const { message, rawLog, fields } = event;
  if (!isWindows(event)) return [rawLog, message, ...Object.values(fields).flat()];
  const texts = [message, ...windowsHeader.map((name) => textOf(fields[name]) ?? '')];
  // A rule knows this event only by a message, which an export does not have.
  if (fields['event.action'] === 'sysmon_configuration_changed')
    texts.push('Sysmon config state changed');
  return withData(texts, fields);
}

/** A log that escapes and encodes nothing holds its values as they are, and is all there is to search. */
function wholeText(event: SecurityEvent): Scalar | Scalar[] {
  const { rawLog, fields } = event;
  const isPlain =
    !rawLog.includes('\\') && !isWindows(event) && fields['event.module'] !== 'auditd';
  return isPlain ? rawLog : everyValue(event);
}

function members(event: SecurityEvent): string[] {
  const names = Object.keys(event.fields);
  return isWindows(event)
    ? [...names.filter(dataKeyOf), ...windowsHeader, 'message']
    : ['message', ...names, 'rawLog'];
}

const anywhere: Field = { key: 'keywords', read: wholeText, members };
const byValue: Field = { key: 'values', read: everyValue, members };

/** What keywords search: the log's text, or each value where it matters how that begins or ends. */
export const keywordField = (isAnywhere: boolean): Field => (isAnywhere ? anywhere : byValue);
