import type { CollectorSettings } from '@guardianx/contracts';
import { parseRecord } from '@guardianx/parsers';
import type { Log } from '../intake/check-logs';
import type { PolledLog } from './cursor';

const idFields = ['id', '_id', 'Id', 'ID', 'uuid', 'event.id', 'eventId', 'event_id', 'log_id'];

/** What a collector needs to know of a log to recognise it when it comes again. */
export function inspectLog(
  log: Log,
  settings: CollectorSettings,
  receivedAt: number,
): Log & PolledLog {
  const { format, timezone, type: sourceType } = settings;
  const header = log.header ?? settings.header;
  const context = { source: '', sourceType, format, timezone, header, receivedAt, metadata: {} };
  const { event, identity } = parseRecord(log.text, '', context);
  const time = Date.parse(event.timestamp);
  return {
    ...log,
    // One log from a wrong clock would make the next poll ask only for logs from the future.
    time: time < receivedAt ? time : undefined,
    hasId: identity !== undefined || idFields.some((name) => name in event.fields),
  };
}
