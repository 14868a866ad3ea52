import { readAlert } from '../alert';
import { copyFields, type FieldPaths } from '../fields';
import { identify } from '../meaning';
import type { VendorReader } from '../reader';
import { readAlarm } from './alarm';

const alarmPaths: FieldPaths = {
  'source.ip': 'source_ip',
  'source.domain': 'source_name',
  'source.user.name': 'source_user',
  'destination.ip': 'destination_ip',
  'destination.domain': 'destination_name',
  'destination.user.name': 'destination_user',
  'user.name': 'source_user destination_user',
  'rule.category': 'alarm_category',
  'rule.description': 'description',
};

const recordPaths: FieldPaths = {
  'rule.id': 'rule_id',
  'source.port': 'source_port events.source_port',
  'destination.port': 'destination_port events.destination_port',
  'threat.tactic.name': 'rule_attack_tactic',
  'threat.technique.name': 'rule_attack_technique',
  'threat.software.name': 'malware_family',
};

/** An alarm of USM Anywhere. */
export const readAlienVaultAlarm: VendorReader = (record, reading, context) => {
  if (record.alarm_title === undefined && record.priority_label === undefined) return false;
  const alarm = readAlarm(record);
  if (typeof alarm === 'string') return false;

  const alert = {
    time: alarm.create_time,
    title: alarm.alarm_title,
    severity: alarm.severity,
    topic: `${alarm.alarm_category ?? ''} ${alarm.alarm_title}`,
    resource: alarm.destination_name ?? alarm.destination_ip,
    techniques: alarm.attack_id,
  };
  readAlert(alert, reading, context);
  copyFields(reading.fields, alarm, alarmPaths);
  copyFields(reading.fields, record, recordPaths);
  return identify(reading, 'alienvault.alarm', alarm.alarm_id);
};
