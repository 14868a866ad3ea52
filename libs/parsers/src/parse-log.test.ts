import { eventSchema, formatChoices, limits } from '@guardianx/contracts';
import fc from 'fast-check';
import { parseLog } from '.';

const receivedAt = Date.parse('2026-06-01T12:00:00Z');
const context = { source: 's', sourceType: 't', format: 'auto', receivedAt, metadata: { a: 1 } };
const parse = (raw, more = {}) => parseLog(raw, 'id', { ...context, ...more });

test('keeps text in no format as raw, at the time of its receipt', () => {
  expect(parse('  something odd ')).toEqual({
    id: 'id',
    timestamp: '2026-06-01T12:00:00.000Z',
    receivedAt: '2026-06-01T12:00:00.000Z',
    source: 's',
    sourceType: 't',
    severity: 'informational',
    message: '  something odd ',
    status: 'active',
    format: 'raw',
    rawLog: '  something odd ',
    metadata: { a: 1 },
    details: {},
    fields: { 'log.flags': 'unparsed' },
  });
  expect(parse('x').metadata).toBe(context.metadata);
});

test.each([
  ['2026-03-14 09:26:53,747 - WARN  [main] - slow', '2026-03-14T09:26:53.747Z', 'medium'],
  ['2026-03-14T09:26:53Z ERROR db: gone', '2026-03-14T09:26:53.000Z', 'high'],
  ['[Mar 14 09:26:53 2020] [error] gone', '2020-03-14T09:26:53.000Z', 'high'],
  ['2026-03-14 09:26:53 PM done', '2026-03-14T21:26:53.000Z', 'informational'],
  ['3/14/2026 9:26:53 AM EST WARN slow', '2026-03-14T14:26:53.000Z', 'medium'],
])("reads the time and level of an application's line: %s", (line, timestamp, severity) => {
  expect(parse(line)).toMatchObject({ format: 'raw', message: line, timestamp, severity });
});

test.each([
  ['json', '<13>hello', 'syslog'],
  ['syslog', '{"a":1}', 'json'],
  ['cef', '<13>hello', 'syslog'],
  ['raw', '{"a":1}', 'raw'],
  ['json', '{"a":', 'raw'],
  ['json', '[1]', 'raw'],
])('asked for %s, reads %s as %s', (format, line, expected) => {
  expect(parse(line, { format }).format).toBe(expected);
});

const starts = [
  '',
  '<38>',
  '<38>1 - h a - - ',
  '<38>1 2026-03-14T09:26:53Z h a - - [x ',
  '{"time":"',
  '{"a":[',
  'Mar 14 09:26:53 ',
  '3/14/2026 9:26 ',
  'CEF:0|',
  'CEF:0|a|b|c|d|e|5|',
  'CEF:0|a|b|c|d|e|5|suser=',
  'CEF:0|a|b|c|d|e|5|rt=',
  'LEEF:1.0|a|b|c|d|',
  'LEEF:2.0|a|b|c|d|^|devTime=1^devTimeFormat=',
  'a=1 b=',
  'a=1 b="',
  'a=1 user=',
  'type=EXECVE msg=audit(1773480413.1:2): ',
  '192.0.2.1 - - [14/Mar/2026:09:26:53 +0000] "GET ',
  '2026/03/14 09:26:53 [error] 1#1: ',
  '[Sat Mar 14 09:26:53 2026] [error] ',
  '<Event><System>',
  'mira : ',
  '9999-12-31T23:59:59-23:00 h a: ',
  ...['sudo', 'su', 'usermod', 'kernel', 'sshd'].map((name) => `Mar 14 09:26:53 h ${name}: `),
  ...[
    'Failed password for ',
    'Invalid user ',
    'User ',
    'Disconnected from user ',
    'Starting session: ',
    'Received disconnect from ',
    'message repeated 2 times: [ ',
    'pam_unix(sshd:auth): authentication failure; ',
  ].map((text) => `Mar 14 09:26:53 h sshd[1]: ${text}`),
];
const pieces = [
  ...' \n\\"[]{}:,=1a',
  ' from a',
  ' port 1',
  ' for a',
  ' : ',
  'IN=',
  ' k="v"',
  '[a]',
  ..."|^\t'",
  '\\=',
  ' a=1',
  ' a1Label=b',
  ' CEF:0|',
  '] "',
  ', client: a',
];

test('any text gives a valid event that keeps it, and the same one each time', () => {
  const piece = fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary' }));
  const line = fc
    .tuple(fc.constantFrom(...starts), fc.array(piece))
    .map((it) => it.flat().join(''));
  const zone = fc.constantFrom(undefined, 'Pacific/Kiritimati', 'America/St_Johns');
  fc.assert(
    fc.property(
      fc.oneof(line, fc.json()),
      fc.constantFrom(...formatChoices),
      zone,
      fc.constantFrom(undefined, undefined, 'time,__proto__,source.ip,_raw'),
      (raw, format, timezone, header) => {
        const event = parse(raw, { format, timezone, header });
        expect(eventSchema.parse(event).rawLog).toBe(raw);
        expect(parse(raw, { format, timezone, header })).toEqual(event);
      },
    ),
    { seed: 1, numRuns: 6000 },
  );
});

function cpuOf(raw, more) {
  const before = process.cpuUsage();
  parse(raw, more);
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

/** Of 16 times the text, linear work takes 16 times as long, and quadratic work 256 times. */
function growsTooFast(make, more = {}) {
  const [short, long] = [make(2048), make(32_768)];
  // A collection or a compilation may spoil one measurement, but not five.
  return [1, 2, 3, 4, 5].every(() => cpuOf(long, more) > 80 * cpuOf(short, more) + 2000);
}

test('takes time in proportion to a line, however it repeats itself', () => {
  const repeats = [...pieces, ' from a port 1', ' from a port 1 ssh2: '];
  const slow = starts.flatMap((start) =>
    repeats
      .filter((piece) => growsTooFast((length) => `${start.padEnd(length, piece)} !`))
      .map((piece) => [start, piece]),
  );
  expect(slow).toEqual([]);
});

test('takes time in proportion to any mixture, as a line, a row or a wrapped message', () => {
  const mixture = fc.array(fc.constantFrom(...pieces), { minLength: 2, maxLength: 4 });
  const wrapping = fc.constantFrom('line', 'row', 'json', 'named');
  fc.assert(
    fc.property(fc.constantFrom(...starts), mixture, wrapping, (start, some, wrap) => {
      const line = (length) => `${start.padEnd(length, some.join(''))} !`;
      const make = wrap === 'json' ? (length) => JSON.stringify({ log: line(length) }) : line;
      const more = { row: { header: 'time,user' }, named: { format: 'key-value' } }[wrap];
      expect(growsTooFast(make, more)).toBe(false);
    }),
    { seed: 1, numRuns: 600, endOnFailure: true },
  );
});

test('keeps the longest lines whole', () => {
  for (const start of starts) {
    const raw = start.padEnd(limits.logBytes, pieces.join(''));
    expect(parse(raw).rawLog).toBe(raw);
  }
});
