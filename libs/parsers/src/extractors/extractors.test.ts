import { limits } from '@guardianx/contracts';
import { extractorProblem, parseFailure } from '..';
import { parse } from '../testing';

const door = String.raw`^(?<time>\S+ \S+) (?<level>\w+) (?P<user.name>\w+)@(?<source.ip>[^ ]+) pid (?<process.pid>\w+): (?<message>.*)`;

test('fills fields and the event itself from named groups', () => {
  const line = '2026-03-14 09:26:53 warn mira@192.0.2.1:4022 pid 77: door held';
  const event = parse(line, { extractors: ['(?<never>x{9})', door], timezone: 'Europe/Berlin' });
  expect(event).toMatchObject({
    timestamp: '2026-03-14T08:26:53.000Z',
    severity: 'medium',
    message: 'door held',
    rawLog: line,
    details: { user: 'mira', ip: '192.0.2.1' },
    fields: { 'source.port': 4022, 'process.pid': 77 },
  });
  expect(parseFailure(event)).toBeUndefined();
});

test('leaves out what is not an address or a number, and names a time that it cannot read', () => {
  const event = parse('01/02/2026 09:26:53 warn mira@999.1.1.1 pid x: a', { extractors: [door] });
  expect(event.fields['source.ip']).toBeUndefined();
  expect(event.fields['process.pid']).toBeUndefined();
  expect(parseFailure(event)).toMatch(/"01\/02\/2026 09:26:53" could have the day or the month/);
});

test('reads the message inside syslog, with the first pattern that matches', () => {
  const extractors = ['^badge (?<badge>\\d+)|^card (?<badge>\\d+)', '(?<other>.+)'];
  const { fields } = parse('<13>Mar 14 09:26:53 elm doors: card 12', { extractors });
  expect(fields).toMatchObject({ badge: '12', 'host.name': 'elm' });
  expect(fields.other).toBeUndefined();
});

test('does not replace what a known message says', () => {
  const line = 'Mar 14 09:26:53 h sshd[1]: Invalid user x from 192.0.2.1 from 203.0.113.9 port 4';
  const { fields } = parse(line, { extractors: ['from (?<source.ip>\\S+)'] });
  expect(fields['source.ip']).toBe('203.0.113.9');
});

test.each([
  ['odd text', {}, /raw text/],
  ['odd text', { format: 'raw' }, undefined],
  ['odd text', { format: 'raw', extractors: [door] }, /raw text/],
  ['<13>odd text', {}, undefined],
  ['<13>odd text', { extractors: [door] }, /no extractor/],
  ['<13>odd text', { extractors: ['(broken'] }, /no extractor/],
  ['<13>sshd[1]: Invalid user a from 192.0.2.1', { extractors: [door] }, undefined],
  ['{"a":1}', { extractors: [door] }, undefined],
])('the failure of %s with %j is %s', (line, context, reason) => {
  expect(parseFailure(parse(line, context))).toEqual(reason && expect.stringMatching(reason));
});

test.each([
  ['(?<a.b>x', /missing closing \).*\(\?<a\.b>x/],
  ['(x)', /no named group/],
  [String.raw`\(?<a>[(?<b>)]`, /no named group/],
  ['(?<__proto__>x)', /not a field name/],
  ['(?<a>x)(?=y)', /Lookahead/],
  ['(?<a>x{1000})y{1000}z{1000}', /too large/],
])('refuses %s', (pattern, reason) => {
  expect(extractorProblem(pattern)).toMatch(reason);
});

test('gets through a pattern that would backtrack for ever', () => {
  const event = parse(`${'a'.repeat(limits.logBytes - 1)}!`, { extractors: ['^(?<x>(a+)+)b'] });
  expect(parseFailure(event)).toBeDefined();
});
