import type { CollectorSettings, Fields } from '@guardianx/contracts';
import { parseRecord } from '@guardianx/parsers';
import type { Log } from '../intake/check-logs';
import type { PolledLog } from './cursor';

const idFields = ['id', '_id', 'Id', 'ID', 'uuid', 'event.id', 'log_id'];
/** A short value in one of these, such as 4625, names a kind of event and not one event. */
const codeOrIdFields = ['eventId', 'event_id'];

const hasId = (fields: Fields) =>
  idFields.some((name) => name in fields) ||
  codeOrIdFields.some((name) => String(fields[name] ?? '').length > 6);

/** What a collector needs to know of a log to recognise it when it comes again. */
export function inspectLog(
  log: Log,
  settings: CollectorSettings,
  receivedAt: number,
): Log & PolledLog {
  const { format, timezone, dateOrder, type: sourceType } = settings;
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
  const { event, identity } = parseRecord(log.text, '', context);
  const time = Date.parse(event.timestamp);
  return {
    ...log,
    // One log from a wrong clock would make the next poll ask only for logs from the future.
    time: time < receivedAt ? time : undefined,
    hasId: identity !== undefined || hasId(event.fields),
  };
}
