import type { Fields } from '@guardianx/contracts';
import { syslogLevels, syslogSeverities } from '../../levels';
import { understand } from '../../programs';
import type { Reading } from '../../reading';
import { decodeUtf8 } from '../../records/decode';
import { setPriority } from '../syslog/priority';
import { readSyslogMessage } from '../syslog/message';
import { setProcessId } from '../syslog/process';
import { firstText } from './usual-names';

const names = (list: string) => list.split(' ');

/** These show that a shipper has read a syslog header or the journal, and kept only the message. */
const headerMarks = names(
  '__REALTIME_TIMESTAMP SYSLOG_IDENTIFIER _HOSTNAME syslogtag fromhost facility syslogfacility ' +
    'programname ident appname log.syslog.appname',
);
/** These show a whole line, as Filebeat, Vector, Logstash, Fluent Bit and Docker wrap one. */
const lineMarks = names('log.file.path input.type @metadata.beat source_type @version log');

const header = {
  program: names(
    'SYSLOG_IDENTIFIER _COMM syslogtag programname program appname app-name app_name ident ' +
      'log.syslog.appname process.name tag',
  ),
  pid: names('_PID SYSLOG_PID procid pid log.syslog.procid'),
  host: names('_HOSTNAME log.syslog.hostname fromhost'),
  facility: names('SYSLOG_FACILITY facility syslogfacility'),
  level: names('PRIORITY severity priority syslogseverity'),
};

const facilities = names(
  'kern user mail daemon auth syslog lpr news uucp cron authpriv ftp ntp audit alert clock ' +
    'local0 local1 local2 local3 local4 local5 local6 local7',
);
const tagShape = /^([^\s[:]+)(?:\[([^\]]+)\])?/;

function codeOf(fields: Fields, candidates: string[], words: string[]): number | undefined {
  for (const name of candidates) {
    const value = String(fields[name]).toLowerCase();
    const code = /^\d\d?$/.test(value) ? Number(value) : words.indexOf(value);
    if (code >= 0 && code < words.length) return code;
  }
  return undefined;
}

/**
 * Marks the message of a shipper's record as a log in its own right. An application's JSON has
 * none of the marks, so text that a user typed into its `message` is never read as a log.
 */
export function openEnvelope(reading: Reading): void {
  const { fields } = reading;
  const { MESSAGE: bytes } = fields;
  // The journal gives a message with control characters as a list of bytes.
  if (Array.isArray(bytes) && '__REALTIME_TIMESTAMP' in fields) {
    reading.message = decodeUtf8(Uint8Array.from(bytes, Number));
  }
  if (reading.message === '') return;
  if (headerMarks.some((name) => name in fields)) readHeader(reading);
  else if (lineMarks.some((name) => name in fields)) {
    const said = reading.message.trim();
    if (!understand(said, reading)) reading.unread = said;
  }
}

function readHeader(reading: Reading): void {
  const { fields, severity, category } = reading;
  const [, program, tagId] = tagShape.exec(firstText(fields, header.program) ?? '') ?? [];
  const pid = tagId ?? header.pid.map((name) => fields[name]).find((value) => value !== undefined);
  const host = fields['host.name'] ?? firstText(fields, header.host);
  if (program !== undefined && program !== '-') fields['process.name'] = program;
  if (pid !== undefined && pid !== '-') setProcessId(fields, String(pid));
  if (host !== undefined) fields['host.name'] = host;

  const facility = codeOf(fields, header.facility, facilities);
  const level = codeOf(fields, header.level, syslogLevels);
  if (level !== undefined) reading.severity = syslogSeverities[level];
  if (facility !== undefined && level !== undefined) setPriority(reading, facility * 8 + level);
  reading.severity = severity ?? reading.severity;
  reading.category = category ?? reading.category;
  // rsyslog keeps the space that followed the tag.
  if (reading.message.startsWith(' ')) reading.message = reading.message.slice(1);
  readSyslogMessage(reading);
}
