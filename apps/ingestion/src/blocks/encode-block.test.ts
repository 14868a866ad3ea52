import { severities } from '@guardianx/contracts';
import { inflate } from '@guardianx/platform/packing';
import { eventWith } from '@guardianx/testing/events';
import fc from 'fast-check';
import { encodeBlock } from './encode-block';
import { gramProbe } from './gram-filter';
import { readPart } from './parts';
import { decodeBlock, rawLogsOf } from './read-rows';
import { termProbe } from './term-filter';

const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom('', '\0', '\ud800', '__proto__', '7', 'at 10.20.30.40'),
);
const scalar = fc.oneof(text, fc.integer(), fc.boolean());
const key = fc.oneof(text, fc.constantFrom('user.name', 'source.ip'));
const event = fc
  .record({
    time: fc.integer({ min: 0, max: 253_402_300_799_999 }),
    id: fc.oneof(text, fc.constantFrom('a-0', 'a-1', 'a-2', 'a-02', '-3')),
    header: text,
    message: text,
    trailer: fc.constantFrom('', '"}'),
    source: text,
    category: fc.option(text, { nil: undefined }),
    severity: fc.constantFrom(...severities),
    fields: fc.dictionary(key, fc.oneof(scalar, fc.array(scalar))),
    details: fc.dictionary(key, fc.jsonValue({ maxDepth: 2 })),
  })
  .map(({ time, header, trailer, ...parts }) =>
    // Through JSON, as every event comes from Kafka.
    JSON.parse(
      JSON.stringify(
        eventWith({
          ...parts,
          timestamp: new Date(time).toISOString(),
          rawLog:
            Object.values(parts.fields).reverse().join(trailer) + header + parts.message + trailer,
        }),
      ),
    ),
  );
const events = fc.array(event, { minLength: 1, maxLength: 12 });

it('gives back exactly the events that went in', () => {
  fc.assert(
    fc.property(events, (stored) => void expect(decodeBlock(encodeBlock(stored))).toEqual(stored)),
    { seed: 1, numRuns: 200 },
  );
});

it('gives the same raw logs to a search', () => {
  fc.assert(
    fc.property(events, (stored) => {
      const columns = Object.entries(encodeBlock(stored).columns);
      const parts = Object.fromEntries(
        columns.map(([name, bytes]) => [name, readPart(name, inflate(bytes))]),
      );
      expect(rawLogsOf(parts, stored.length)).toEqual(stored.map(({ rawLog }) => rawLog));
    }),
    { seed: 5, numRuns: 100 },
  );
});

it('never rules out a value that the block holds', () => {
  fc.assert(
    fc.property(events, (stored) => {
      const { terms } = encodeBlock(stored);
      const values = stored.flatMap(({ fields }) => fields['user.name'] ?? []);
      return values.every((value) => termProbe('user.name', String(value))(2, terms));
    }),
    { seed: 2, numRuns: 200 },
  );
});

it('rules out nearly all values that it does not', () => {
  const addresses = (second) =>
    Array.from({ length: 1000 }, (_, n) => `10.${second}.${n >> 8}.${n & 255}`);
  const { terms } = encodeBlock(
    addresses(0).map((ip) => eventWith({ fields: { 'source.ip': ip } })),
  );
  expect(addresses(1).filter((ip) => termProbe('source.ip', ip)(2, terms)).length).toBeLessThan(10);
});

it('never rules out a piece of a message, a log or a value', () => {
  fc.assert(
    fc.property(events, fc.nat(8), fc.nat(12), (stored, start, length) => {
      const { grams } = encodeBlock(stored);
      return stored
        .flatMap(({ message, rawLog, fields }) => [
          message,
          rawLog,
          ...Object.values(fields).flat(),
        ])
        .map((whole) =>
          String(whole)
            .toLowerCase()
            .slice(start, start + length),
        )
        .every((piece) => gramProbe([piece])?.(grams) ?? piece.length < 4);
    }),
    { seed: 3, numRuns: 300 },
  );
});

it('rules out nearly all words that it does not hold', () => {
  const words = fc.sample(fc.stringMatching(/^[a-z]{8}$/), {
    seed: 4,
    numRuns: 4000,
    unbiased: true,
  });
  const { grams } = encodeBlock(words.splice(0, 3000).map((message) => eventWith({ message })));
  expect(words.filter((word) => gramProbe([word])(grams)).length).toBeLessThan(10);
});

it('refuses a block of a later format', () => {
  expect(() => decodeBlock({ ...encodeBlock([eventWith()]), v: 3 })).toThrow(
    'needs a newer GuardianX',
  );
});
