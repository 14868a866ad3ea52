import type { Alarm } from '@guardianx/contracts';
import { readIp } from '../../address';
import { utcTimeAt, textAt } from '../values';
import { severityOfThreat } from './severity';

export type VendorAlarm = Omit<Alarm, 'feedId' | 'update_time'> &
  Partial<Pick<Alarm, 'update_time'>>;

/** USM Anywhere has no field for an address: it is one of the names that an end goes by. */
function endOf(record: unknown, end: 'source' | 'destination') {
  const names = [
    `${end}_ip`,
    `${end}_address`,
    `${end}_name`,
    `alarm_${end}_names`,
    `${end}s.address`,
    `${end}s.hostname`,
    `${end}s.name`,
    `events.${end}_address`,
    `events.message.${end}_address`,
  ].flatMap((path) => textAt(record, path) ?? []);
  return {
    ip: names.map(readIp).find(Boolean),
    name: names.find((name) => readIp(name) === undefined),
    user: textAt(record, `${end}_username`),
  };
}

function titleOf(record: unknown): string | undefined {
  const parts = ['rule_strategy', 'rule_method'].flatMap((path) => textAt(record, path) ?? []);
  return textAt(record, 'alarm_title') ?? (parts.join(': ') || textAt(record, 'rule_intent'));
}

/** Reads an alarm in USM Anywhere's names or in ours. Gives the reason where it is none. */
export function readAlarm(record: unknown): VendorAlarm | string {
  const id = textAt(record, 'alarm_id uuid');
  const title = titleOf(record);
  const created = utcTimeAt(record, 'create_time timestamp_occured timestamp_occured_iso8601');
  if (id === undefined) return 'An alarm has no alarm_id or uuid';
  if (title === undefined) return `Alarm ${id} has no alarm_title or rule`;
  if (created === undefined) return `Alarm ${id} has no valid create_time or timestamp_occured`;

  const [source, destination] = [endOf(record, 'source'), endOf(record, 'destination')];
  const risk = textAt(record, 'risk_level priority_label');
  return {
    alarm_id: id,
    alarm_title: title,
    alarm_category: textAt(record, 'alarm_category rule_intent'),
    description: textAt(record, 'description rule_attack_technique'),
    create_time: created,
    update_time: utcTimeAt(record, 'update_time'),
    status: textAt(record, 'status')?.toLowerCase().replaceAll(' ', '_') ?? 'open',
    priority: textAt(record, 'priority_label priority'),
    risk_level: risk,
    severity: severityOfThreat(risk),
    source_ip: source.ip,
    source_name: source.name,
    source_user: source.user,
    destination_ip: destination.ip,
    destination_name: destination.name,
    destination_user: destination.user,
    attack_id: textAt(record, 'rule_attack_id'),
  };
}
