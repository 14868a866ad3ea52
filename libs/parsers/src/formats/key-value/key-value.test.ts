import { parse } from '../../testing';

const timestamp = '2026-03-14T09:26:53.000Z';

test("reads a firewall's pairs after a bare priority", () => {
  const line =
    '<189>date=2026-03-14 time=10:26:53 tz="+0100" devname="wall 1" level="warning" srcip=192.0.2.4 srcport=5012 dstip=198.51.100.2 dstport=443 proto=6 action="deny"';
  expect(parse(line)).toMatchObject({
    format: 'key-value',
    timestamp,
    severity: 'medium',
    category: 'Network Security',
    message: line.slice(5),
    details: { ip: '192.0.2.4', action: 'deny', resource: 'wall 1' },
    fields: { 'destination.port': 443, 'network.transport': 'tcp', srcport: '5012' },
  });
});

test.each([
  String.raw`ts=2026-03-14T09:26:53Z level=error msg="said \"no\" user=eve" user=mira`,
  `time='2026-03-14 09:26:53', severity=high, message='said "no" user=eve', user_name=mira`,
  String.raw`<30>2026:03:14-09:26:53 utm httpd[4]: severity="error" msg="said \"no\" user=eve" user="mira"`,
  String.raw`date=2026-03-14 time=10:26:53 timezone="CET" priority=Error message="said \"no\" user=eve" user=mira`,
])('reads %s', (line) => {
  expect(parse(line)).toMatchObject({
    timestamp,
    severity: 'high',
    message: 'said "no" user=eve',
    details: { user: 'mira' },
  });
});

test('leaves the backslashes of a sender that does not escape', () => {
  expect(parse(String.raw`a=1 path="C:\Users\nina"`).fields.path).toBe(String.raw`C:\Users\nina`);
});

test.each([
  'x=5 is the answer, and y=6 is not',
  'set a=1 b=2 c=3',
  'IN=eth0 OUT= SRC=192.0.2.4 DST=192.0.2.5 LEN=40 PROTO=UDP SPT=1 DPT=2',
  'Mar 14 09:26:53 h sudo: src=192.0.2.66 user=root',
  'Mar 14 09:26:53 h postfix/smtp[2]: 4F2: to=<a@example.com>, relay=none, delay=1',
])('does not detect pairs in %s', (line) => {
  expect(parse(line).format).not.toBe('key-value');
});

test('reads values with spaces when the format is named', () => {
  const { fields } = parse('user=Mira Okonde note=left the door open', { format: 'key-value' });
  expect(fields).toMatchObject({ 'user.name': 'Mira Okonde', note: 'left the door open' });
});

test.each([
  '2026-03-14 09:26:53 src=192.0.2.1 user=nina',
  '[2026-03-14 09:26:53] WARN src=192.0.2.1 user=nina',
  'src=192.0.2.1;time=2026-03-14 09:26:53;user=nina',
  'src=192.0.2.1,time=2026-03-14 09:26:53,user=nina',
  'time="2026-03-14 10:26:53 Europe/Berlin" src=192.0.2.1:5012:X1 user=nina',
  'a=b;user=eve ts=1773480413 src=::ffff:192.0.2.1:5012 user=nina',
  String.raw`ts=1773480413 user="CORP\nina" src=192.0.2.1`,
])('finds the time, user and address in %s', (line) => {
  expect(parse(line)).toMatchObject({
    format: 'key-value',
    timestamp,
    details: { user: 'nina', ip: '192.0.2.1' },
  });
});

test('reads a path that ends in a backslash', () => {
  expect(parse('path="C:\\temp\\" a=1').fields.path).toBe('C:\\temp\\');
});
