import { compileQuery, termFor } from '@guardianx/detection';
import { inflate } from '@guardianx/platform/packing';
import { eventWith } from '@guardianx/testing/events';
import fc from 'fast-check';
import { encodeBlock } from '../../blocks/encode-block';
import { readPart } from '../../blocks/parts';
import { rowMatcher } from './row-matcher';

function open(events) {
  const { facets, columns } = encodeBlock(events);
  const parts = Object.entries(columns).map(([name, it]) => [name, readPart(name, inflate(it))]);
  return { facets: JSON.parse(facets), parts: Object.fromEntries(parts) };
}

const words = ['Root', 'chroot', 'C:\\Temp\\x', 'say "hi"', 'ΟΔΟΣ', '\u212Aelvin', 'a\tb', '22'];
const word = fc.constantFrom(...words);
const value = fc.oneof(word, fc.array(word, { maxLength: 2 }), fc.constantFrom(22, true));
const event = fc
  .record({
    source: fc.constantFrom('fw', 'root-ca'),
    message: fc.tuple(word, word).map((two) => two.join(' ')),
    // `details.user` can lie in either record.
    fields: fc.record({ name: value, 'details.user': word }, { requiredKeys: [] }),
    details: fc.record({ user: word, inner: fc.record({ name: word }) }, { requiredKeys: [] }),
  })
  .map((parts) => JSON.parse(JSON.stringify(eventWith(parts))));

const field = fc.constantFrom('name', 'details.user', 'details.inner.name', 'message', 'source');
const term = fc.oneof(
  fc.tuple(field, word).map(([name, text]) => termFor(name, text.toLowerCase())),
  fc.tuple(field, fc.constantFrom('*ROO*', 'kel*', '*οσ', '*', '022')).map((it) => it.join(':')),
  fc.constantFrom('root', 'kelvin', 'temp', '"t ch"', '"\\"hi"', 'absent'),
);
const query = fc.oneof(
  term,
  fc.tuple(term, fc.constantFrom('AND', 'OR', 'AND NOT'), term).map((it) => it.join(' ')),
);

it('finds the rows that the query matches as events, also among the first rows alone', () => {
  const events = fc.sample(event, { seed: 1, numRuns: 300 });
  const block = open(events);
  let matched = 0;
  fc.assert(
    fc.property(query, fc.constantFrom(20, 150, 300), (text, count) => {
      const { plan, matches } = compileQuery(text);
      const expected = events.slice(0, count).flatMap((it, row) => (matches(it) ? [row] : []));
      expect(rowMatcher(plan)({ ...block, count })).toEqual(expected);
      if (expected.length > 0) matched++;
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(matched).toBeGreaterThan(200);
});
