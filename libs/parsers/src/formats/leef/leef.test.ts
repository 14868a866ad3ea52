import { parse } from '../../testing';

const one = 'LEEF:1.0|Larchworks|GateWall|3.1|DENY|';
const two = one.replace('1.0', '2.0');
const pairs = ['src=192.0.2.20', 'usrName=Mira Okonde', 'dstPort=22'];

test.each([
  [one, '\t'],
  [one, '#011'],
  [one, '\\t'],
  [one, '|'],
  [one, ' '],
  [two, '\t'],
  [`${two}|`, '\t'],
  [`${two}\t|`, '\t'],
  [`${two}x09|`, '#011'],
  [`${two}^|`, '^'],
  [`${two}x5E|`, '^'],
  [`${two}0x7C|`, '|'],
  [`${two}||`, '|'],
  [`${two}0x00a6|`, '¦'],
  [`<13>Mar 14 09:26:53 fir ${one}`, '\t'],
  [`<13>1 2026-03-14T09:26:53Z fir ${two}^|`, '^'],
])('reads %j with the delimiter %j', (head, delimiter) => {
  expect(parse(head + pairs.join(delimiter))).toMatchObject({
    format: 'leef',
    message: 'GateWall DENY by Mira Okonde from 192.0.2.20',
    fields: {
      'observer.vendor': 'Larchworks',
      'event.code': 'DENY',
      'user.name': 'Mira Okonde',
      'destination.port': 22,
      src: '192.0.2.20',
    },
  });
});

test.each([
  [`${one}msg=a=b|c src=x\tsev=9`, 'a=b|c src=x'],
  [`${one}msg=set level=3`, 'set level=3'],
  [`${one}msg=C:\\new\\table`, 'C:\\new\\table'],
  [`${two}^|msg=2^8\tx=1^sev=9^`, '2^8\tx=1'],
])('keeps the message of %j whole', (line, message) => {
  expect(parse(line).message).toBe(message);
});

test('takes the severity and category', () => {
  expect(parse(`${one}sev=9\tcat=Doors`)).toMatchObject({
    severity: 'critical',
    category: 'Doors',
  });
});

test.each([
  ['1770024413000', ''],
  ['Feb 02 2026 09:26:53', ''],
  ['Feb 02 2026 10:26:53.000 CET', 'MMM dd yyyy HH:mm:ss.SSS z'],
  ['2026-02-02T10:26:53.000+0100', "yyyy-MM-dd'T'HH:mm:ss.SSSZ"],
  ['20260202 092653', 'yyyyMMdd HHmmss'],
  ['02/02/26 9.26.53 AM', 'dd/MM/yy h.mm.ss a'],
  ['Feb 02 09:26:53', 'MMM dd yyyy HH:mm:ss'],
])('reads the time %s as %j', (time, pattern) => {
  const { timestamp } = parse(`${one}devTime=${time}\tdevTimeFormat=${pattern}`);
  expect(timestamp).toBe('2026-02-02T09:26:53.000Z');
});

test.each([
  ['dd/MM/yyyy', '2026-02-01'],
  ['MM/dd/yyyy', '2026-01-02'],
  ['', '2026-06-01'],
])('lets the pattern %j decide between day and month', (pattern, day) => {
  expect(parse(`${one}devTime=01/02/2026\tdevTimeFormat=${pattern}`).timestamp).toMatch(day);
});
