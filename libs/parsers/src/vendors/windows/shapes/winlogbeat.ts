import type { Fields } from '@guardianx/contracts';
import { dotted, perName } from '../../../field-names';
import { readUsualNames } from '../../../formats/json/usual-names';
import { numberOf, ownerOf } from '../../fields';
import type { VendorReader } from '../../reader';
import { listOf, textOf } from '../../values';
import { auditOf, type Pairs, type WindowsEvent } from '../event';
import { mapWindowsEvent } from '../map-event';
import { findEventKind } from '../providers';

const placeOf = perName((name) => {
  const [, part, own = ''] = /^winlog\.(event|user)_data\.(.*)$/s.exec(name) ?? [];
  return { part, own };
});

/** Parts the data from the other fields, for the mapping to put back as text. */
function takeData(all: Fields): { sent: Fields; eventData: Pairs; userData: Pairs } {
  const parted = { sent: {} as Fields, eventData: [] as Pairs, userData: [] as Pairs };
  for (const name in all) {
    const [{ part, own }, value = ''] = [placeOf(name), all[name]];
    const pairs = part === 'event' ? parted.eventData : parted.userData;
    if (part === undefined) parted.sent[name] = value;
    else for (const item of listOf(value)) pairs.push([own, String(item)]);
  }
  return parted;
}

function hashesOf(fields: Fields, owner: string): string | undefined {
  const hashes = ['hash.sha1', 'hash.md5', 'hash.sha256', 'pe.imphash'].flatMap((name) => {
    const digest = textOf(fields[`${owner}.${name}`]);
    return digest ? `${name.slice(name.indexOf('.') + 1)}=${digest}`.toUpperCase() : [];
  });
  return textOf(hashes.join(','));
}

const initiated: Record<string, string> = {
  egress: 'true',
  outbound: 'true',
  ingress: 'false',
  inbound: 'false',
};

/** The value of the data that one of Winlogbeat's fields was made from. */
function originOf(fields: Fields, field: string, event: WindowsEvent): string | undefined {
  const owner = ownerOf(field);
  const value = fields[field];
  if (field.endsWith('.hashes')) return hashesOf(fields, owner);
  if (field.endsWith('.account')) {
    const [domain, name] = [textOf(fields[`${owner}.domain`]), textOf(fields[`${owner}.name`])];
    return domain && name ? `${domain}\\${name}` : name;
  }
  if (field.endsWith('.pid') && typeof value === 'number' && event.channel === 'Security') {
    return `0x${value.toString(16)}`;
  }
  return textOf(listOf(value)[0]);
}

/** Winlogbeat's modules remove the data that they map. Rules on `winlog.event_data` need it back. */
function restoreData(event: WindowsEvent, fields: Fields): void {
  const kind = findEventKind(event);
  const present = new Set<string>();
  for (const [name] of event.eventData.concat(event.userData)) present.add(name);
  const restored = new Set<string>();
  for (const [name, field] of kind?.names ?? []) if (present.has(name)) restored.add(field);
  for (const [name, field] of kind?.names ?? []) {
    // The Security module copies accounts and groups, so there is none to restore.
    const copied = event.channel === 'Security' && /^(user|group)\./.test(field);
    const value = restored.has(field) || copied ? undefined : originOf(fields, field, event);
    if (value !== undefined) event.eventData.push([name, value]);
    restored.add(field);
  }
  const direction = textOf(fields['network.direction']) ?? '';
  if (kind?.action === 'network_connection' && Object.hasOwn(initiated, direction)) {
    if (!present.has('Initiated')) event.eventData.push(['Initiated', initiated[direction] ?? '']);
  }
}

/** Winlogbeat 7 and later, and Elastic Agent. */
export const readWinlogbeat: VendorReader = (record, reading, context) => {
  if (record.winlog === undefined && record['winlog.event_id'] === undefined) return false;
  const { fields, message } = reading;
  const text = (name: string) => textOf(fields[name]);
  const id = numberOf(text('winlog.event_id') ?? text('event.code'));
  if (id === undefined) return false;

  readUsualNames(reading, context);
  reading.message = message;
  const { sent, eventData, userData } = takeData(fields);
  const event: WindowsEvent = {
    id,
    provider: text('winlog.provider_name') ?? text('event.provider'),
    channel: text('winlog.channel'),
    computer: text('winlog.computer_name'),
    recordId: text('winlog.record_id'),
    time: undefined,
    level: text('log.level'),
    audit: auditOf(listOf(fields['winlog.keywords']).join()),
    message: undefined,
    eventData,
    userData,
    header: {},
  };
  restoreData(event, sent);

  const before = Object.keys(sent).map((name) => [name, sent[name] ?? ''] as const);
  reading.fields = sent;
  mapWindowsEvent(event, reading, context);
  for (const [name, value] of before) {
    const replaced = sent[name] !== value && String(sent[name]) !== String(value);
    if (replaced && name !== 'log.flags') sent[dotted('winlogbeat', name)] = value;
  }
  return true;
};
