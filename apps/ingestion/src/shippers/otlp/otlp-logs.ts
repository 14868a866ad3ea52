import { checkLog, type Log } from '@guardianx/collection';
import { limits, type Fields, type Severity } from '@guardianx/contracts';
import { isObject } from '@guardianx/parsers';
import { BadRequestException } from '@nestjs/common';
import { shipperFields } from '../shipper-fields';

type Message = Record<string, unknown>;

/** For each four severity numbers: trace, debug, info, warn, error and fatal. */
const severities: (Severity | undefined)[] = [
  undefined,
  undefined,
  undefined,
  'medium',
  'high',
  'critical',
];

const messageIn = (parent: Message, name: string): Message =>
  isObject(parent[name]) ? parent[name] : {};

function listIn(parent: Message, name: string): Message[] {
  const list = parent[name] ?? [];
  if (Array.isArray(list) && list.every(isObject)) return list;
  throw new BadRequestException(`${name} must be a list of objects`);
}

const pairsIn = (parent: Message, name: string, depth = 0): Message =>
  Object.fromEntries(
    listIn(parent, name).map((pair) => [
      String(pair.key),
      plain(messageIn(pair, 'value'), depth + 1),
    ]),
  );

const bytesAs = (encoding: BufferEncoding, value: unknown) =>
  value instanceof Uint8Array ? Buffer.from(value).toString(encoding) : value;

/** An AnyValue as the JSON value that it stands for. */
function plain(value: Message, depth = 0): unknown {
  if (depth > limits.nesting)
    throw new BadRequestException(`A value is nested deeper than ${limits.nesting} levels`);
  const { stringValue, boolValue, intValue, doubleValue, arrayValue, kvlistValue, bytesValue } =
    value;
  if (isObject(arrayValue))
    return listIn(arrayValue, 'values').map((item) => plain(item, depth + 1));
  if (isObject(kvlistValue)) return pairsIn(kvlistValue, 'values', depth);
  if (typeof intValue === 'string' && Number.isSafeInteger(Number(intValue)))
    return Number(intValue);
  // JSON has no NaN and no infinity.
  if (typeof doubleValue === 'number' && !Number.isFinite(doubleValue)) return String(doubleValue);
  return (
    stringValue ?? boolValue ?? intValue ?? doubleValue ?? bytesAs('base64', bytesValue) ?? null
  );
}

/** Zero stands for an unknown time. The digits are cut as text, since a double would round them. */
function timeOf(nanoseconds: unknown): number | undefined {
  const digits = typeof nanoseconds === 'number' ? nanoseconds.toFixed() : nanoseconds;
  return typeof digits === 'string' && /^[1-9]\d{6,19}$/.test(digits)
    ? Number(digits.slice(0, -6))
    : undefined;
}

function fieldsOf(attributes: Message, named: Message = {}): Fields {
  const given = Object.entries(named).filter(([, value]) => value !== undefined && value !== '');
  return shipperFields({ ...Object.fromEntries(given), ...attributes });
}

function otlpLog(record: Message, resource: Fields, scope: Fields): Log | string {
  const attributes = pairsIn(record, 'attributes');
  const { eventName, severityText, severityNumber } = record;
  // An event may say all that it has to say in its name and its attributes.
  const body = plain(messageIn(record, 'body')) ?? '';
  const named = typeof eventName === 'string' && eventName !== '' ? eventName : undefined;
  const content =
    body === '' ? (named ?? (Object.keys(attributes).length > 0 ? attributes : '')) : body;
  const log = checkLog(
    typeof content === 'string' || isObject(content) ? content : JSON.stringify(content),
  );
  if (typeof log === 'string') return log;

  const own = fieldsOf(attributes, {
    'event.action': eventName,
    'log.level': severityText,
    'trace.id': bytesAs('hex', record.traceId),
    'span.id': bytesAs('hex', record.spanId),
  });
  const wrapper = {
    time: timeOf(record.timeUnixNano),
    observedAt: timeOf(record.observedTimeUnixNano),
    severity: severities[Math.floor((Number(severityNumber) - 1) / 4)],
    isStructured: true,
    fields: { ...resource, ...scope, ...own },
  };
  return { ...log, wrapper };
}

/** The logs of an export request, each with its resource's and its scope's attributes. */
export function* otlpLogs(request: unknown): Generator<Log | string> {
  if (!isObject(request))
    throw new BadRequestException('The body must be an object with resourceLogs');
  for (const resourceLogs of listIn(request, 'resourceLogs')) {
    const resource = fieldsOf(pairsIn(messageIn(resourceLogs, 'resource'), 'attributes'));
    for (const scopeLogs of listIn(resourceLogs, 'scopeLogs')) {
      const scope = messageIn(scopeLogs, 'scope');
      const named = { 'otel.scope.name': scope.name, 'otel.scope.version': scope.version };
      const ofScope = fieldsOf(pairsIn(scope, 'attributes'), named);
      for (const record of listIn(scopeLogs, 'logRecords'))
        yield otlpLog(record, resource, ofScope);
    }
  }
}
