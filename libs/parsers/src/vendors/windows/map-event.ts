import type { Fields } from '@guardianx/contracts';
import { dotted } from '../../field-names';
import { severityOfLevel } from '../../levels';
import { addField, flagTime, type ParseContext, type Reading } from '../../reading';
import { readTime } from '../../time/read-time';
import { numberOf, set, setField } from '../fields';
import { categories, classify, sentence } from '../meaning';
import { textOf } from '../values';
import type { Pairs, WindowsEvent } from './event';
import { findEventKind, isSysmon } from './providers';
import type { Data, EventKind } from './providers/table';

/** By number. Audits have level 0. */
const levels = ['information', 'critical', 'error', 'warning', 'information', 'verbose'];

/** The SID that stands for no account. */
const nullSid = 'S-1-0-0';

/** Keeps the data as it was written, and gives the values that mean something. */
function keepData(fields: Fields, parent: string, pairs: Pairs, data: Map<string, string>): void {
  for (const [name, value] of pairs) {
    // Most shippers leave out what is empty, and indenting fills it with spaces.
    const trimmed = value.trim();
    if (trimmed === '') continue;
    addField(fields, dotted(parent, name), value);
    if (trimmed !== '-' && trimmed !== nullSid && !data.has(name)) data.set(name, value);
  }
}

function mapHeader(event: WindowsEvent, fields: Fields): void {
  fields['event.code'] = String(event.id);
  fields['event.dataset'] = 'windows.event';
  fields['winlog.event_id'] = event.id;
  set(fields, 'event.provider', event.provider);
  set(fields, 'winlog.provider_name', event.provider);
  set(fields, 'winlog.channel', event.channel);
  set(fields, 'winlog.record_id', numberOf(event.recordId) ?? event.recordId);
  set(fields, 'winlog.computer_name', event.computer);
  set(fields, 'host.name', event.computer);
  set(fields, 'log.level', levels[numberOf(event.level) ?? -1] ?? event.level?.toLowerCase());
  set(fields, 'event.outcome', event.audit);
  for (const name in event.header) setField(fields, dotted('winlog', name), event.header[name]);
}

function mapTime(event: WindowsEvent, data: Data, reading: Reading, context: ParseContext): void {
  const utc = { timezone: 'UTC', receivedAt: context.receivedAt };
  // Sysmon may log a while after the fact, and says when that was.
  const happened = isSysmon(event) ? data.get('UtcTime') : undefined;
  reading.time =
    (happened === undefined ? undefined : readTime(happened, utc)) ??
    (event.time === undefined
      ? reading.time
      : readTime(event.time, event.timeIsLocal ? context : utc));
  if (reading.time === undefined && event.time) flagTime(reading.fields, event.time);
}

function mapKind(kind: EventKind, data: Data, reading: Reading): void {
  const { fields } = reading;
  classify(reading, kind.class);
  reading.category = kind.category ?? reading.category;
  reading.severity = kind.severity;
  fields['event.action'] = kind.action;
  for (const [name, field] of kind.names) setField(fields, field, data.get(name));
  set(fields, 'event.outcome', kind.outcome);
  kind.refine?.(data, reading);
  if (fields['event.outcome'] === 'failure') {
    reading.severity =
      kind.failureSeverity ?? (kind.severity === 'informational' ? 'low' : kind.severity);
  }
}

/** A script can be many pages long. */
const longestDetail = 500;

function firstValue(names: string[], data: Data, fields: Fields): string | undefined {
  for (const name of names) {
    const value = textOf(fields[name] ?? data.get(name));
    if (value !== undefined) return value;
  }
  return undefined;
}

function describe(event: WindowsEvent, kind: EventKind | undefined, data: Data, fields: Fields) {
  const details = kind
    ? kind.about.map((choices) => firstValue(choices, data, fields)).filter(Boolean)
    : [...data.values()].slice(0, 5);
  const title = kind?.title ?? `${event.provider ?? event.channel ?? 'Windows'} event ${event.id}`;
  const detail = details.join(', ');
  return sentence(
    title,
    fields,
    detail.length > longestDetail ? `${detail.slice(0, longestDetail)}…` : detail,
  );
}

/** The one mapping for Windows events, whichever shape they came in. */
export function mapWindowsEvent(
  event: WindowsEvent,
  reading: Reading,
  context: ParseContext,
): void {
  const { fields } = reading;
  const data = new Map<string, string>();
  mapHeader(event, fields);
  keepData(fields, 'winlog.event_data', event.eventData, data);
  keepData(fields, 'winlog.user_data', event.userData, data);
  mapTime(event, data, reading, context);

  if (event.message?.trim()) reading.message ||= event.message;

  const kind = findEventKind(event);
  if (kind) mapKind(kind, data, reading);
  else {
    reading.category ??= categories.host;
    reading.severity = severityOfLevel(textOf(fields['log.level']) ?? '');
    setField(fields, 'user.account', data.get('SubjectUserName') ?? data.get('User'));
    setField(fields, 'user.domain', data.get('SubjectDomainName'));
    setField(fields, 'user.id', data.get('SubjectUserSid'));
  }
  // The header names the account that wrote the event, which for Sysmon is always its own service.
  if (!isSysmon(event) && !('user.name' in fields) && !('user.id' in fields)) {
    set(fields, 'user.name', fields['winlog.user.name']);
    set(fields, 'user.domain', fields['winlog.user.domain']);
    set(fields, 'user.id', fields['winlog.user.identifier']);
  }
  reading.message ||= describe(event, kind, data, fields);
}
