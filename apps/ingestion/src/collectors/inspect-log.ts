import type { Log } from '@guardianx/collection';
import type { CollectorSettings, Fields } from '@guardianx/contracts';
import { parseRecord } from '@guardianx/parsers';
import type { PolledLog } from './advance';
import { digestOf } from './cursor';

export interface InspectedLog extends Log, PolledLog {
  /** A short id, such as 4625, may name a kind of event and not one event. */
  hasSureId: boolean;
}

const idFields = ['id', '_id', 'Id', 'ID', 'uuid', 'event.id', 'log_id'];
const codeOrIdFields = ['eventId', 'event_id'];

const hasLongValue = (fields: Fields, names: string[]) =>
  names.some((name) => String(fields[name] ?? '').length > 6);

/** What a collector needs to know of a log to recognise it when it comes again. */
export function inspectLog(
  log: Log,
  settings: CollectorSettings,
  receivedAt: number,
): InspectedLog {
  const { format, timezone, dateOrder, idField, type: sourceType } = settings;
  const header = log.header ?? settings.header;
  const context = {
    source: '',
    sourceType,
    format,
    timezone,
    dateOrder,
    header,
    receivedAt,
    metadata: {},
  };
  const {
    event: { timestamp, fields },
    identity,
  } = parseRecord(log.text, '', context);
  const time = Date.parse(timestamp);
  const namedId =
    idField !== undefined && Object.hasOwn(fields, idField) ? fields[idField] : undefined;
  const hasSureId =
    (namedId ?? identity) !== undefined || hasLongValue(fields, [...idFields, ...codeOrIdFields]);
  return {
    ...log,
    // An id that was only guessed is not trusted alone: a log that has changed is stored again.
    key: namedId === undefined ? digestOf(log.text) : digestOf(idField, namedId),
    // One log from a wrong clock would make the next poll ask only for logs from the future.
    time: time < receivedAt ? time : undefined,
    hasId: hasSureId || idFields.some((name) => name in fields),
    hasSureId,
  };
}
