import { limits } from '@guardianx/contracts';
import { parseLog } from '../..';

const receivedAt = Date.parse('2026-06-01T12:00:00Z');
const context = { source: 's', sourceType: 't', format: 'auto', receivedAt, metadata: { by: 'k' } };
const parse = (log, more = {}) =>
  parseLog(typeof log === 'string' ? log : JSON.stringify(log), 'id', { ...context, ...more });

test('reads a log entry, whose details fill the common fields', () => {
  const entry = {
    timestamp: '2026-03-14T09:26:53.000Z',
    message: 'Opened the safe',
    severity: 'high',
    category: 'Access Control',
    details: { user: 'mira', ip: '192.0.2.1', resource: 'safe', action: 'open', more: { a: 1 } },
  };
  expect(parse(entry)).toMatchObject({
    ...entry,
    format: 'json',
    fields: { 'user.name': 'mira', 'source.ip': '192.0.2.1', 'event.action': 'open' },
  });
});

test('fills the details from the common fields, and composes a missing message', () => {
  const record = { user: { name: 'mira' }, source: { ip: '192.0.2.1', port: '22' } };
  expect(
    parse({ ...record, event: { action: 'login', category: ['authentication'] } }),
  ).toMatchObject({
    message: 'login by mira from 192.0.2.1',
    category: 'Authentication',
    details: { user: 'mira', ip: '192.0.2.1', action: 'login' },
    fields: { 'source.port': 22 },
  });
});

test('flattens objects, keeps lists, and pools the objects of a list', () => {
  const log = { a: { b: 1, c: null }, 'a.b': 2, tags: ['x'], to: [{ n: 1 }, { n: 2, m: true }] };
  expect(parse(log).fields).toEqual({ 'a.b': [1, 2], tags: ['x'], 'to.n': [1, 2], 'to.m': [true] });
});

test.each([
  [{ level: 'WARN', msg: 'a' }, 'medium'],
  [{ log: { level: 'error' }, Message: 'a' }, 'high'],
  [{ level: 60, msg: 'a' }, 'critical'],
  [{ level: 3, short_message: 'a' }, 'high'],
  [{ severity: 'constructor', message: 'a' }, 'informational'],
])('reads the level and message of %j', (log, severity) => {
  expect(parse(log)).toMatchObject({ severity, message: 'a' });
});

test.each([
  ['203.0.113.30:50230', '203.0.113.30', 50230],
  ['[2001:db8::31]:50231', '2001:db8::31', 50231],
  ['2001:db8::31', '2001:db8::31', undefined],
  ['-', undefined, undefined],
  ['999.1.1.1', undefined, undefined],
  [['192.0.2.1', 'nonsense'], ['192.0.2.1'], undefined],
])('takes only an address from %j', (given, ip, port) => {
  const { fields } = parse({ source: { ip: given } });
  expect([fields['source.ip'], fields['source.port']]).toEqual([ip, port]);
});

test("gives a time the source's zone, unless its vendor writes UTC", () => {
  const zone = { timezone: 'America/Chicago' };
  expect(parse({ time: '2026-03-14T09:00:00' }, zone).timestamp).toBe('2026-03-14T14:00:00.000Z');
  expect(parse({ CreationTime: '2026-03-14T09:00:00' }, zone).timestamp).toMatch('T09:00');
});

test('flags a time that it cannot read', () => {
  expect(parse({ time: '01/02/2026' })).toMatchObject({
    timestamp: '2026-06-01T12:00:00.000Z',
    fields: { time: '01/02/2026', 'log.flags': 'unreadable_time' },
  });
});

test('lets no sender choose its identity, or pose as the demo, backfill or an integration', () => {
  const metadata = { demo: true, backfill: true, integration: 'Larch', isTest: true, by: 'forged' };
  const event = parse({ id: 'x', source: 'y', sourceType: 'z', metadata });
  expect(event).toMatchObject({ id: 'id', source: 's', sourceType: 't' });
  expect(event.metadata).toEqual({ isTest: true, by: 'k' });
  expect(event.fields).toMatchObject({ id: 'x', source: 'y', sourceType: 'z' });
});

test('keeps numbers that are too large as text', () => {
  const log = '{"a":9007199254740993,"b":1e999,"c":0.12345678901234567,"d":"9007199254740993"}';
  const big = '9007199254740993';
  expect(parse(log).fields).toEqual({ a: big, b: '1e999', c: 0.12345678901234566, d: big });
});

test('treats the names of prototypes as any others', () => {
  const { fields } = parse('{"__proto__":["a"],"constructor":"b","toString":["c"]}');
  expect(Object.getPrototypeOf(fields)).toBe(Object.prototype);
  expect({ ...fields }).toStrictEqual({ _proto_: ['a'], constructor: 'b', toString: ['c'] });
});

test('keeps a record that is nested too deeply as raw', () => {
  const nested = (depth) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`;
  expect(parse(nested(limits.nesting)).format).toBe('json');
  expect(parse(nested(limits.nesting + 1)).format).toBe('raw');
  expect(parse(nested(40_000)).format).toBe('raw');
});

test('does not let long names multiply the size of a record', () => {
  const children = Object.fromEntries(Array.from({ length: 5000 }, (_, n) => [n, 0]));
  const event = parse({ ['k'.repeat(1000)]: children, user: 'mira' });
  expect(JSON.stringify(event.fields).length).toBeLessThan(20 * event.rawLog.length);
  expect(event.fields).toMatchObject({ 'log.flags': 'fields_truncated', 'user.name': 'mira' });
});

test.each([
  '{"src_ip":"192.0.2.1","src_port":5,"dest_ip":"192.0.2.2","dest_port":22}',
  '{"id.orig_h":"192.0.2.1","id.orig_p":5,"id.resp_h":"192.0.2.2","id.resp_p":"22"}',
])('reads both ends of the connection in %s', (line) => {
  expect(parse(line).fields).toMatchObject({
    'source.ip': '192.0.2.1',
    'source.port': 5,
    'destination.ip': '192.0.2.2',
    'destination.port': 22,
  });
});

test('a destination holds only a valid address and port', () => {
  expect(parse({ destination: { ip: '-', port: '' } }).fields).toEqual({});
});
