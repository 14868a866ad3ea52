import type { SecurityEvent } from '@guardianx/contracts';
import { valuesOf } from '../../matcher/expression';
import { categoryByClass } from './products';

/** What a log shows of its kind, where no parser knows its vendor. Each may be empty. */
export type Signs = [
  sourceType: string,
  /** `auditd`, `syslog` for a Unix host's, `cisco`, `fortigate`, or the system that an agent names. */
  system: string,
  /** The category or service that its fields show, whatever wrote it. */
  traffic: string,
  /** The category of what an endpoint did. */
  activity: string,
  /** The program that wrote to syslog, or Zeek's name for its log. */
  writer: string,
];

const shortText = (value: unknown) => (typeof value === 'string' ? value.slice(0, 100) : '');

/** What a relay passes on for Snare, or for Cisco's IOS, under a header of its own. */
const windowsWriter = /^(?:MSWinEventLog|Microsoft-Windows-)/;
const ciscoMessage = /^[^%]{0,60}%[A-Z][A-Z\d_]+-\d-[A-Z\d_]+:/;

function syslogSystemOf({ fields, message }: SecurityEvent): string {
  const program = shortText(fields['process.name']) || message;
  if (program.startsWith('M') && windowsWriter.test(program)) return '';
  // A message's number, or its code, stands where a program's name belongs.
  const isCisco = program.startsWith('%') || (program < 'A' && ciscoMessage.test(message));
  return isCisco ? 'cisco' : 'syslog';
}

const isFromSshd = ({ fields }: SecurityEvent) =>
  shortText(fields['event.action']).startsWith('ssh_');

function systemOf(event: SecurityEvent): string {
  const { format, fields, sourceType } = event;
  if (fields['event.module'] === 'auditd') return 'auditd';
  if (fields['observer.vendor'] !== undefined) return '';
  const isSyslog =
    format === 'syslog' ||
    (format === 'raw' && (sourceType === 'linux-syslog' || isFromSshd(event))) ||
    (format === 'key-value' && 'process.name' in fields && 'process.pid' in fields) ||
    fields._TRANSPORT !== undefined;
  if (isSyslog) return syslogSystemOf(event);
  if (fields.logid !== undefined && fields.devid !== undefined) return 'fortigate';
  return shortText(fields['host.os.type']);
}

/** Squid ends a line with its result. No client's text stands there. */
const squidResult = /" (?:\S+ \S+ )?(?:TCP|NONE|TAG)_\w+:\w+$/;
/** Their devices stand before web servers, so the requests that they log come from outside. */
const webFirewallVendors = /^(?:F5|Imperva|Incapsula|Citrix)/i;

function trafficOf({ fields, format, rawLog }: SecurityEvent): string {
  if (format === 'access-log') {
    if (fields['event.type'] !== 'access') return /\] \d+#\d+: /.test(rawLog) ? 'nginx' : 'apache';
    return !rawLog.endsWith('"') && squidResult.test(rawLog.slice(-100)) ? 'proxy' : 'webserver';
  }
  if (fields['destination.ip'] !== undefined && fields['url.original'] === undefined) {
    const type = fields['event.type'];
    if (type === 'allowed' || type === 'denied' || fields['event.action'] === 'firewall_log') {
      return 'firewall';
    }
  }
  if (format === 'syslog') return '';
  const has = (name: string) => fields[name] !== undefined;
  if (has('dns.question.name') || has('dns.rrname') || has('qtype_name')) return 'dns';
  if (has('url.original') && has('observer.product')) {
    if (/\bDNS\b/.test(shortText(fields['observer.product']))) return '';
    return webFirewallVendors.test(shortText(fields['observer.vendor'])) ? 'webserver' : 'proxy';
  }
  if (has('c-uri') || has('cs-uri-scheme')) return 'proxy';
  if (has('cs-uri-stem') || valuesOf(fields['event.category']).includes('web')) return 'webserver';
  if (has('dst_ip') && has('action')) return 'firewall';
  return has('logid') && fields.type === 'event' ? 'event' : '';
}

function activityOf({ fields }: SecurityEvent, system: string): string {
  if (system === 'syslog') return '';
  if (system === 'auditd') {
    if (fields.type === 'PATH' && fields.nametype === 'CREATE') return 'file_event';
    return fields['event.action'] === 'execve' ? 'process_creation' : '';
  }
  for (const category of valuesOf(fields['event.category'])) {
    for (const type of valuesOf(fields['event.type'])) {
      const found = categoryByClass.get(`${String(category)} ${String(type)}`);
      if (found) return found;
    }
  }
  return '';
}

export function signsOf(event: SecurityEvent): Signs {
  const { fields, sourceType } = event;
  const system = systemOf(event);
  const writer =
    system === 'syslog' ? (fields['process.name'] ?? (isFromSshd(event) && 'sshd')) : fields._path;
  return [sourceType, system, trafficOf(event), activityOf(event, system), shortText(writer)];
}
