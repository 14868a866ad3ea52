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
      (raw, format, timezone) => {
        const event = parse(raw, { format, timezone });
        expect(eventSchema.parse(event).rawLog).toBe(raw);
        expect(parse(raw, { format, timezone })).toEqual(event);
      },
    ),
    { seed: 1, numRuns: 3000 },
  );
});

// Work that grew with the square of the length would take hours here, and end the test.
test('gets through the longest lines, however they repeat themselves', () => {
  for (const start of starts) {
    for (const piece of [...pieces, ' from a port 1', ' from a port 1 ssh2: ']) {
      const raw = `${start.padEnd(limits.logBytes - 2, piece)} !`;
      expect(parse(raw).rawLog).toHaveLength(limits.logBytes);
    }
  }
});
