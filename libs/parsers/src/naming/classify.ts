import type { Fields, Severity } from '@guardianx/contracts';
import { severityOfLevel } from '../levels';
import type { Reading } from '../reading';

const failure = /fail|denied|reject|invalid|unsuccessful|incorrect|wrong/i;
const success = /succe(?:ss|ed)|^ok$|accepted|signed.?in|logged.?[io]n/i;
const denial = /^(?:den[iy]|drop|block|reject|discard|reset|prevent|clear_session)/i;
const allowance = /^(?:allow|accept|permit|pass|redirect|close|timeout|(?:client|server)-rst)/i;
const signIn = /log(?:ged)?[ _-]?[io]n(?![a-z])|sign(?:ed)?[ _-]?in(?![a-z])|authenticat/i;

/** Words that give away what a device's event is about. The first that fits is used. */
const subjects: [words: RegExp, category: string, kind: string][] = [
  [/malware|virus|trojan|ransom|spyware|\bworm/i, 'Malware', 'malware'],
  [/intrusion|exploit|attack|\bi[dp]s\b/i, 'Intrusion Detection', 'intrusion_detection'],
  [/\bdlp\b|data loss|data leak/i, 'Data Loss Prevention', 'file'],
  [/vulnerab/i, 'Vulnerability Management', 'vulnerability'],
  [signIn, 'Authentication', 'authentication'],
];

/** Sign-ins whose result shows only in the vendor's code. */
const outcomeByCode = new Map([
  ['Cyber-Ark 4', 'failure'],
  ['Cyber-Ark 7', 'success'],
]);

export function setOutcome(fields: Fields, words: string | undefined): void {
  if (words === undefined || 'event.outcome' in fields) return;
  if (failure.test(words)) fields['event.outcome'] = 'failure';
  else if (success.test(words)) fields['event.outcome'] = 'success';
}

const transports = new Map([
  ['1', 'icmp'],
  ['6', 'tcp'],
  ['17', 'udp'],
  ['47', 'gre'],
  ['50', 'esp'],
  ['58', 'ipv6-icmp'],
  ['132', 'sctp'],
]);
const transportNames = new Set(transports.values());

export function setProtocol(fields: Fields, protocol: string | undefined): void {
  const [name = ''] = protocol?.trim().toLowerCase().split('/', 1) ?? [];
  if (/^\d+$/.test(name)) fields['network.iana_number'] = name;
  const transport = transportNames.has(name) ? name : transports.get(name);
  if (transport) fields['network.transport'] = transport;
  else if (/^[a-z]/.test(name)) fields['network.protocol'] ??= name;
}

/** CEF and LEEF count from 0 to 10, or use words. */
export function severityOfScore(score: string): Severity | undefined {
  if (!/^\d+(?:\.\d+)?$/.test(score)) return severityOfLevel(score.replace(/[_-]/, ' '));
  const value = Number(score);
  if (value === 0) return 'informational';
  return value < 4 ? 'low' : value < 7 ? 'medium' : value < 9 ? 'high' : 'critical';
}

/** Gives a category to a device's event, from its action, its addresses and its `title`. */
export function classify(reading: Reading, title = ''): void {
  const { fields } = reading;
  setOutcome(
    fields,
    outcomeByCode.get(`${String(fields['observer.vendor'])} ${String(fields['event.code'])}`),
  );
  const words = `${title} ${String(fields['event.action'] ?? '')} ${reading.category ?? ''}`;
  const subject = subjects.find(([shape]) => shape.test(words));
  if (subject) {
    reading.category ??= subject[1];
    fields['event.category'] ??= subject[2];
  } else if ('destination.ip' in fields) {
    reading.category ??= 'Network Security';
    fields['event.category'] ??= 'network';
  }
  if (subject?.[0] === signIn) {
    setOutcome(fields, words);
    if ('event.outcome' in fields) fields['event.type'] ??= 'start';
  } else if ('destination.ip' in fields) setVerdict(fields);
}

/** In ECS a firewall that drops a packet has succeeded, and the type tells the packet's fate. */
function setVerdict(fields: Fields): void {
  const action = String(fields['event.action']);
  const type = denial.test(action) ? 'denied' : allowance.test(action) ? 'allowed' : undefined;
  if (type === undefined) return;
  fields['event.type'] ??= type;
  fields['event.outcome'] ??= 'success';
}

/** For a record with no text of its own: what happened, by whom, from where and to where. */
export function composeMessage(fields: Fields, what = fields['event.action']): string {
  if (what === undefined) return '';
  const part = (word: string, name: string) =>
    name in fields ? ` ${word} ${String(fields[name])}` : '';
  return (
    String(what) +
    part('by', 'user.name') +
    part('from', 'source.ip') +
    part('to', 'destination.ip')
  );
}
