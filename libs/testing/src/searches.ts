// Random events, for comparing a search with a plain filter.
import { severities, type SecurityEvent } from '@guardianx/contracts';
import fc from 'fast-check';
import { eventWith } from './events';

export const minute = 60_000;
export const now = Date.parse('2026-03-14T12:00:00Z');
export const iso = (time: number): string => new Date(time).toISOString();

/** An event as it comes off a topic, with no undefined parts. */
export const at = (time: number, parts?: Partial<SecurityEvent>): SecurityEvent =>
  JSON.parse(JSON.stringify(eventWith({ timestamp: iso(time), ...parts }))) as SecurityEvent;

// Whole minutes, so that many events tie and many lie on the ends of a range.
export const anyTime = fc
  .integer({ min: 0, max: 3 * 24 * 60 })
  .map((minutes) => now - minutes * minute);
const rarely = <T>(arbitrary: fc.Arbitrary<T>) =>
  fc.oneof({ weight: 1, arbitrary }, { weight: 400, arbitrary: fc.constant(undefined) });
const word = fc.oneof(
  {
    weight: 30,
    arbitrary: fc.constantFrom('Login', 'failed', 'firewall', 'disk', 'ΟΔΟΣ', 'İz', '日本語ログ'),
  },
  { weight: 1, arbitrary: fc.stringMatching(/^[a-zA-Z0-9]{9}$/) },
);

export const anyEvent = fc
  .record({
    time: anyTime,
    source: fc.constantFrom('fw', 'Bastion'),
    severity: fc.constantFrom(...severities),
    category: fc.constantFrom('Authentication', 'Network Security', undefined),
    message: fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(' ')),
    prefix: fc.constantFrom('', '<38>elm sshd: '),
    fields: fc.record(
      {
        'user.name': fc.nat(5000).map((n) => `User${n}`),
        'source.ip': fc.oneof(
          fc.nat(4000).map((n) => `10.0.${n >> 8}.${n & 255}`),
          fc.nat(300).map((n) => `2001:db8::${n.toString(16)}`),
        ),
        port: fc.oneof(fc.nat(3000), fc.constantFrom('022', '22', 22)),
        tags: fc.array(word, { maxLength: 2 }),
        source: rarely(word),
        'details.odd': rarely(fc.boolean()),
      },
      { requiredKeys: [] },
    ),
    details: fc.record(
      { user: word, nested: rarely(fc.record({ name: word })) },
      { requiredKeys: [] },
    ),
  })
  .map(({ time, prefix, ...parts }) => at(time, { ...parts, rawLog: prefix + parts.message }));

export const fieldNames = [
  'user.name',
  'source.ip',
  'port',
  'tags',
  'fields.source',
  'details.odd',
  'details.user',
  'details.nested.name',
  'severity',
  'source',
  'category',
  'message',
  'rawLog',
  'id',
  'format',
  'timestamp',
  'absent',
];
