import { addField, flagTime, type Reading } from '../../reading';
import { findYearFirstTime } from '../../time/find-time';
import type { Clock } from '../../time/read-time';
import { setProcessId } from './process';

const headerShape = /^1 (-|\d{4}-\S+) (\S+) (\S+) (\S+) (\S+)(?: |$)/;
const elementStart = /\[([^\s="\]]{1,64})/y;
const parameterShape = / +([^\s="\]]{1,64})= ?"([^"\\]*(?:\\.[^"\\]*)*)"/sy;
const elementEnd = / *\]/y;
const absent = '-';

/** Reads what follows the priority. Answers false, and changes nothing, if it is not RFC 5424. */
export function readRfc5424(text: string, reading: Reading, clock: Clock): boolean {
  const header = headerShape.exec(text);
  if (!header) return false;
  const { fields } = reading;
  const [whole, time = absent, host = absent, app = absent, id = absent, kind = absent] = header;

  if (time !== absent) {
    const found = findYearFirstTime(time, 0, clock);
    if (found?.end === time.length) reading.time = found.time;
    if (reading.time === undefined) flagTime(fields, time);
  }
  if (host !== absent) fields['host.name'] = host;
  if (app !== absent) fields['process.name'] = app;
  if (id !== absent) setProcessId(fields, id);
  if (kind !== absent) fields['log.syslog.msgid'] = kind;

  let at = whole.length;
  if (text[at] === absent && (text[at + 1] ?? ' ') === ' ') at++;
  else at = readStructuredData(text, at, reading);
  if (at > whole.length && text[at] === ' ') at++;
  if (text[at] === '\uFEFF') at++;
  reading.message = text.slice(at);
  return true;
}

/** Answers where the structured data ends. A broken element is left to be part of the message. */
function readStructuredData(text: string, start: number, { fields }: Reading): number {
  for (let at = start; ; at = elementEnd.lastIndex) {
    elementStart.lastIndex = at;
    const id = elementStart.exec(text)?.[1];
    if (id === undefined) return at;

    const parameters: RegExpExecArray[] = [];
    elementEnd.lastIndex = parameterShape.lastIndex = elementStart.lastIndex;
    for (let found; (found = parameterShape.exec(text));) {
      parameters.push(found);
      elementEnd.lastIndex = parameterShape.lastIndex;
    }
    if (!elementEnd.test(text)) return at;

    const prefix = `log.syslog.structured_data.${id}`;
    if (parameters.length === 0) addField(fields, prefix, true);
    for (const { 1: name = '', 2: value = '' } of parameters) {
      const plain = value.includes('\\') ? value.replace(/\\(["\\\]])/g, '$1') : value;
      addField(fields, `${prefix}.${name}`, plain);
    }
  }
}
