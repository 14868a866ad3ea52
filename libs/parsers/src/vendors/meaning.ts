import type { Fields } from '@guardianx/contracts';
import { flagTime, type ParseContext, type Reading } from '../reading';
import { readTime } from '../time/read-time';
import { set } from './fields';
import { textOf } from './values';

/** The product's category for each `event.category` that a mapping gives. */
export const categories = {
  authentication: 'Authentication',
  session: 'Authentication',
  iam: 'Access Control',
  network: 'Network Security',
  file: 'Data Security',
  malware: 'Malware',
  intrusion_detection: 'Intrusion Detection',
  vulnerability: 'Vulnerability Management',
  process: 'System Events',
  library: 'System Events',
  driver: 'System Events',
  registry: 'System Events',
  configuration: 'System Events',
  host: 'System Events',
  api: 'System Events',
  email: 'Data Security',
} as const;

export type Kind = keyof typeof categories;
export type Outcome = 'success' | 'failure';

/** An `event.category` and an `event.type`. */
export type Class = readonly [Kind, string];

export function classify(reading: Reading, [kind, type]: Class): void {
  reading.category = categories[kind];
  reading.fields['event.category'] = kind;
  reading.fields['event.type'] = type;
}

/** For a time that its vendor defines as UTC, whatever the source's zone. */
export function setUtcTime(
  reading: Reading,
  text: string | undefined,
  context: ParseContext,
): void {
  if (text === undefined) return;
  reading.time = readTime(text, { timezone: 'UTC', receivedAt: context.receivedAt });
  if (reading.time === undefined) flagTime(reading.fields, text);
}

/** What a repeat of a record cannot differ in, so that a reused id loses nothing. */
const constants = ['event.action', 'event.outcome', 'user.name', 'source.ip'];

/**
 * Names a cloud record's kind and id, once it is mapped. `versions` are the values that change
 * when the vendor updates the record.
 */
export function identify(
  reading: Reading,
  dataset: string,
  id: string | undefined,
  ...versions: (string | undefined)[]
): true {
  const { fields } = reading;
  fields['event.dataset'] = dataset;
  set(fields, 'event.id', id);
  if (id !== undefined) {
    const rest = [...versions, reading.time, ...constants.map((name) => fields[name])];
    reading.identity = JSON.stringify([dataset, id, ...rest]);
  }
  return true;
}

/** "Logon by mira from 192.0.2.1 failed: wrong password", for a record with no text of its own. */
export function sentence(what: string, fields: Fields, detail?: string): string {
  const [user, peer] = [textOf(fields['user.name']), textOf(fields['source.ip'])];
  const failed = fields['event.outcome'] === 'failure';
  return (
    what +
    (user ? ` by ${user}` : '') +
    (peer ? ` from ${peer}` : '') +
    (failed ? ' failed' : '') +
    (detail ? `: ${detail}` : '')
  );
}

/** What the record is about, for the dashboard. The sender's own `details` win. */
export function setResource(reading: Reading, resource: string | undefined): void {
  if (resource !== undefined) reading.details = { resource, ...reading.details };
}
