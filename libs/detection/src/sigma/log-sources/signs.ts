import type { SecurityEvent } from '@guardianx/contracts';
import { valuesOf } from '../../matcher/expression';
import { categoryByClass } from './products';

/** What a log shows of its kind, where no parser knows its vendor. Each may be empty. */
export type Signs = [
  sourceType: string,
  /** `auditd`, `syslog` for a Unix host's, or the operating system that an agent names. */
  system: string,
  /** The category or service that its fields show, whatever wrote it. */
  traffic: string,
  /** The category of what an endpoint did. */
  activity: string,
  /** The program that wrote to syslog, or Zeek's name for its log. */
  writer: string,
];

const shortText = (value: unknown) => (typeof value === 'string' ? value.slice(0, 100) : '');

function systemOf({ format, fields, sourceType }: SecurityEvent): string {
  if (fields['event.module'] === 'auditd') return 'auditd';
  if (fields['observer.vendor'] !== undefined) return '';
  const isSyslog =
    format === 'syslog' ||
    (format === 'raw' && sourceType === 'linux-syslog') ||
    (format === 'key-value' && 'process.name' in fields && 'process.pid' in fields) ||
    fields._TRANSPORT !== undefined;
  return isSyslog ? 'syslog' : shortText(fields['host.os.type']);
}

function trafficOf({ fields, format, rawLog }: SecurityEvent): string {
  if (format === 'access-log') {
    if (fields['event.type'] === 'access') return 'webserver';
    return /\] \d+#\d+: /.test(rawLog) ? 'nginx' : 'apache';
  }
  if (fields['destination.ip'] !== undefined && fields['url.original'] === undefined) {
    const type = fields['event.type'];
    if (type === 'allowed' || type === 'denied' || fields['event.action'] === 'firewall_log') {
      return 'firewall';
    }
  }
  if (format === 'syslog') return '';
  if (fields['dns.question.name'] !== undefined) return 'dns';
  if (fields['url.original'] !== undefined && fields['observer.vendor'] !== undefined)
    return 'proxy';
  const isServed =
    fields['cs-uri-stem'] !== undefined || valuesOf(fields['event.category']).includes('web');
  return isServed ? 'webserver' : '';
}

function activityOf({ fields }: SecurityEvent, system: string): string {
  if (system === 'syslog') return '';
  if (system === 'auditd') return fields['event.action'] === 'execve' ? 'process_creation' : '';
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
  const writer = system === 'syslog' ? fields['process.name'] : fields._path;
  return [sourceType, system, trafficOf(event), activityOf(event, system), shortText(writer)];
}
