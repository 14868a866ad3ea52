import { otxIndicator, otxPulse } from '@guardianx/testing';
import { readPulse, readPulseIndicator } from './read-pulse';

it.each([
  ['very high', 'critical'],
  ['High', 'high'],
  ['medium', 'medium'],
  ['low', 'low'],
  ['elevated', 'informational'],
  [undefined, 'medium'],
])('gives the threat level %s the severity %s', (threat_level, severity) => {
  expect(readPulse(otxPulse('a', { threat_level })).pulse.severity).toBe(severity);
});

it.each(['id', 'name', 'created'])('skips a pulse with no %s', (field) => {
  expect(readPulse(otxPulse('a', { [field]: undefined }))).toContain(field);
});

it('reads both spellings of the TLP, and lists of names or of objects', () => {
  const more = { tlp: undefined, TLP: 'Green', attack_ids: ['T1566'] };
  const record = otxPulse('a', { ...more, malware_families: [{ id: 1, display_name: 'PlugX' }] });
  expect(readPulse(record).pulse).toMatchObject({
    tlp: 'green',
    attack_ids: ['T1566'],
    malware_families: ['PlugX'],
  });
});

it.each([
  [1, false],
  [true, false],
  [undefined, false],
  [0, true],
  [false, true],
])('with is_active %s, an indicator is revoked: %s', (is_active, revoked) => {
  const { matched } = readPulseIndicator(otxIndicator('198.51.100.1', 'IPv4', { is_active }));
  expect(matched).toEqual({ type: 'address', value: '198.51.100.1', revoked });
});

it.each(['CVE', 'FilePath', 'FileHash-PEHASH', 'Unheard-of'])('shows a %s, unmatched', (type) => {
  expect(readPulseIndicator(otxIndicator('setup.zip', type))).toMatchObject({
    shown: { type, matchable: false },
    matched: undefined,
  });
});
