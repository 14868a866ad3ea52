import { checkLog, type Log } from '@guardianx/collection';
import type { Fields, Wrapper } from '@guardianx/contracts';
import { isObject, parseExactly, readTime } from '@guardianx/parsers';
import { shipperFields } from '../shipper-fields';

/** Splunk's codes, by their texts. Any other reason for a rejection is an invalid format. */
export const hecCodes = {
  'No data': 5,
  'Invalid data format': 6,
  'Data channel is missing': 10,
  'Event field is required': 12,
  'Event field cannot be blank': 13,
  'Error in handling indexed fields': 15,
} as const;
type HecText = keyof typeof hecCodes;

export const isHecText = (reason: string): reason is HecText => Object.hasOwn(hecCodes, reason);

/** The texts of objects that stand back to back or in an array. What is none ends them, as it is. */
function* objectTexts(body: string): Generator<string> {
  let [start, depth, inString] = [0, 0, false];
  for (let at = 0; at < body.length; at++) {
    const character = body.charAt(at);
    if (inString) {
      if (character === '\\') at++;
      else inString = character !== '"';
    } else if (character === '{') {
      if (depth++ === 0) start = at;
    } else if (depth === 0) {
      if (' \t\r\n,[]'.includes(character)) continue;
      yield '';
      return;
    } else if (character === '"') {
      inString = true;
    } else if (character === '}' && --depth === 0) {
      yield body.slice(start, at + 1);
    }
  }
  if (depth > 0) yield '';
}

/** Reads the metadata that an event's envelope, or a request's query string, gives. */
export function hecWrapper(
  envelope: Record<string, unknown>,
  receivedAt: number,
): Wrapper | HecText {
  const { time, host } = envelope;
  const indexed = envelope.fields ?? {};
  if (!isObject(indexed)) return 'Error in handling indexed fields';

  const wrapper: Wrapper & { fields: Fields } = { fields: shipperFields(indexed) };
  if (typeof host === 'string' && host !== '') wrapper.fields['host.name'] = host;
  for (const name of ['source', 'sourcetype', 'index']) {
    const value = envelope[name];
    if (typeof value === 'string' && value !== '') wrapper.fields[`splunk.${name}`] = value;
  }
  if (typeof time === 'number' || (typeof time === 'string' && time !== '')) {
    wrapper.time = readTime(time, { receivedAt });
    if (wrapper.time === undefined) wrapper.fields['splunk.time'] = time;
  }
  return wrapper;
}

function hecEvent(
  text: string,
  defaults: Record<string, unknown>,
  receivedAt: number,
): Log | string {
  const envelope = parseExactly(text);
  if (!isObject(envelope)) return 'Invalid data format';
  const { event } = envelope;
  if (event === undefined) return 'Event field is required';
  if (event === null || (typeof event === 'string' && event.trim() === ''))
    return 'Event field cannot be blank';

  const wrapper = hecWrapper({ ...defaults, ...envelope }, receivedAt);
  if (typeof wrapper === 'string') return wrapper;
  const log = checkLog(
    typeof event === 'string' || isObject(event) ? event : JSON.stringify(event),
  );
  return typeof log === 'string' ? log : { ...log, wrapper };
}

export function* hecEvents(
  body: string,
  defaults: Record<string, unknown>,
  receivedAt: number,
): Generator<Log | string> {
  for (const text of objectTexts(body)) yield hecEvent(text, defaults, receivedAt);
}
