import type { Fields, FieldValue, Severity } from '@guardianx/contracts';
import { readIp, setPeer } from '../../address';
import { severityOfLevel, syslogSeverities } from '../../levels';
import { flagTime, type Reading } from '../../reading';
import { setTyped } from '../../typed-fields';
import { readTime, withDate, type Clock } from '../../time/read-time';

const names = (list: string) => list.split(' ');

/** The names that loggers commonly use for each thing. The first that a record has wins. */
const usual = {
  time: names(
    '@timestamp timestamp Timestamp TimeStamp time Time ts @t datetime date eventTime event_time ' +
      'EventTime CreationTime activityDateTime createdDateTime created_at createdAt ' +
      'timereported _SOURCE_REALTIME_TIMESTAMP __REALTIME_TIMESTAMP TimeGenerated TimeCreated',
  ),
  message: names('msg Message MESSAGE @m short_message text log'),
  severity: names('severity Severity log.level level Level levelname loglevel log_level @l'),
  category: names('category Category'),
  user: names('details.user user username userName user_name UserId userPrincipalName'),
  address: names(
    'details.ip ip src_ip source_ip sourceIp client.ip client_ip clientIp ClientIP ipAddress ' +
      'remote_addr id.orig_h',
  ),
  host: names('host.hostname hostname host'),
  action: names('details.action action Operation'),
};

/** The rest of a connection, as Suricata, Zeek and most firewalls name it. */
const connection = Object.entries({
  'source.port': names('src_port source_port sourcePort id.orig_p'),
  'destination.ip': names('dest_ip dst_ip destination_ip destinationIp id.resp_h'),
  'destination.port': names('dest_port dst_port destination_port destinationPort id.resp_p'),
});

/** Microsoft 365 writes this time in UTC, with no Z. */
const alwaysUtc = 'CreationTime';
const numericFields = ['source.port', 'destination.port', 'process.pid', 'process.parent.pid'];
const addressWithPort = /^(?:\[([^\]]+)\]|([\d.]+))(?::(\d{1,5}))?$/;

/** The product's category for each of the Elastic Common Schema's. */
const categoryByKind = new Map([
  ['authentication', 'Authentication'],
  ['iam', 'Access Control'],
  ['network', 'Network Security'],
  ['file', 'Data Security'],
  ['malware', 'Malware'],
  ['intrusion_detection', 'Intrusion Detection'],
  ['vulnerability', 'Vulnerability Management'],
  ['process', 'System Events'],
  ['host', 'System Events'],
]);

export function firstText(fields: Fields, candidates: string[]): string | undefined {
  for (const name of candidates) {
    const value = fields[name];
    if (typeof value === 'string' && value !== '') return value;
  }
  return undefined;
}

/** Fills the event's own properties, and the common fields, from the names that a record uses. */
export function readUsualNames(reading: Reading, clock: Clock): void {
  const { fields } = reading;
  const fill = (name: string, candidates: string[]) => {
    const value = fields[name] ?? firstText(fields, candidates);
    if (value !== undefined) fields[name] = value;
  };
  fill('user.name', usual.user);
  fill('host.name', usual.host);
  fill('event.action', usual.action);
  readAddress(fields);
  for (const [name, candidates] of connection) {
    const value = fields[name] ?? fields[candidates.find((own) => own in fields) ?? name];
    if (typeof value !== 'string' && typeof value !== 'number') continue;
    if (name in fields && typeof value === 'string') Reflect.deleteProperty(fields, name);
    setTyped(fields, name, String(value));
  }
  for (const name of numericFields) {
    const value = fields[name];
    if (typeof value === 'string' && /^\d{1,15}$/.test(value)) fields[name] = Number(value);
  }

  const [kind] = [fields['event.category']].flat();
  reading.time = timeOf(fields, clock);
  reading.severity = severityOf(fields);
  reading.category = firstText(fields, usual.category) ?? categoryByKind.get(String(kind));
  reading.message ||= firstText(fields, usual.message) ?? composeMessage(fields);
}

function readAddress(fields: Fields): void {
  const given = fields['source.ip'] ?? firstText(fields, usual.address);
  if (given === undefined) return;
  if (Array.isArray(given)) {
    fields['source.ip'] = given.flatMap((item) => readIp(String(item)) ?? []);
    return;
  }
  const [, bracketed, plain, port] = addressWithPort.exec(String(given)) ?? [];
  const peer = bracketed ?? plain ?? String(given);
  if ('source.ip' in fields && readIp(peer) === undefined) delete fields['source.ip'];
  if (peer !== '-') setPeer(fields, peer, port);
}

function timeOf(fields: Fields, clock: Clock): number | undefined {
  let unreadable: string | number | undefined;
  for (const name of usual.time) {
    const value = fields[name];
    if (typeof value !== 'string' && typeof value !== 'number') continue;
    const written = withDate(value, fields.date ?? fields.Date);
    const time = readTime(written, name === alwaysUtc ? { ...clock, timezone: 'UTC' } : clock);
    if (time !== undefined) return time;
    unreadable ??= written;
  }
  if (unreadable !== undefined) flagTime(fields, unreadable);
  return undefined;
}

function severityOf(fields: Fields): Severity | undefined {
  for (const name of usual.severity) {
    const value = fields[name];
    const severity = typeof value === 'string' ? severityOfLevel(value) : undefined;
    if (severity) return severity;
  }
  return severityOfNumber(fields.level);
}

/** GELF counts down from 7, as syslog does. Pino and Bunyan count up in tens. */
function severityOfNumber(level: FieldValue | undefined): Severity | undefined {
  if (typeof level !== 'number') return undefined;
  if (level < 10) return syslogSeverities[level];
  return ({ 40: 'medium', 50: 'high', 60: 'critical' } as Record<number, Severity>)[level];
}

function composeMessage(fields: Fields): string {
  const [action, user, ip] = ['event.action', 'user.name', 'source.ip'].map((name) =>
    firstText(fields, [name]),
  );
  return action ? action + (user ? ` by ${user}` : '') + (ip ? ` from ${ip}` : '') : '';
}
