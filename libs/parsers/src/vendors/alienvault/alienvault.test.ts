import { parse } from '../../testing';
import { readAlarm } from './alarm';

const real = {
  uuid: 'c1d2',
  status: 'in_review',
  priority: 80,
  priority_label: 'high',
  timestamp_occured: '1773480413912',
  rule_intent: 'System Compromise',
  rule_strategy: 'Malware Infection',
  rule_method: 'Beaconing',
  rule_attack_id: 'T1071',
  source_name: 'desk-14',
  source_username: 'mira',
  alarm_destination_names: ['198.51.100.7'],
  events: [{ source_address: '10.0.0.14', destination_port: 443 }],
};
const plain = { alarm_id: '7', alarm_title: 'Port scan', create_time: '2026-03-14T09:26:53' };

const eventOf = (record) => parse(JSON.stringify(record), { timezone: 'Asia/Tokyo' });

it("makes an event of USM Anywhere's alarm", () => {
  expect(eventOf(real)).toMatchObject({
    timestamp: '2026-03-14T09:26:53.912Z',
    severity: 'high',
    category: 'Malware',
    message: 'Malware Infection: Beaconing',
    fields: {
      'event.kind': 'alert',
      'event.dataset': 'alienvault.alarm',
      'event.id': 'c1d2',
      'source.ip': '10.0.0.14',
      'source.domain': 'desk-14',
      'destination.ip': '198.51.100.7',
      'destination.port': 443,
      'user.name': 'mira',
      'rule.category': 'System Compromise',
      'threat.technique.id': ['T1071'],
    },
  });
});

it.each([
  ['very high', 'critical'],
  ['low', 'low'],
  ['slight', 'informational'],
  [undefined, 'medium'],
])('gives the risk level %s the severity %s, at a time in UTC', (risk_level, severity) => {
  expect(eventOf({ ...plain, risk_level, source_ip: '192.0.2.1' })).toMatchObject({
    timestamp: '2026-03-14T09:26:53.000Z',
    severity,
    fields: { 'source.ip': '192.0.2.1' },
  });
});

it.each(Object.keys(plain))('is no alarm without %s', (field) => {
  expect(readAlarm({ ...plain, [field]: undefined })).toContain(field);
});

it('guesses no year', () => {
  expect(readAlarm({ ...plain, create_time: 'Mar 14 09:26:53' })).toContain('no valid create_time');
});
