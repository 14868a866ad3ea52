import { eventWith } from '@guardianx/testing/events';
import fc from 'fast-check';
import { Matcher, selectorOfPatterns } from '..';
import { IndexShelf } from './index-shelf';
import { parsed, ruleWith, selectorFrom } from '../sigma/testing';

const options = { seed: 5, numRuns: 400 };
// With the letters whose cases are not simple pairs.
const units = [...'aaabbAB1-/ .\\kKsſİiΣσς𐐀𐐨', '\u212A', '\u0307'];
const textOf = (maxLength) => fc.string({ unit: fc.constantFrom(...units), maxLength });
const some = (item, maxLength = 3) => fc.array(item, { minLength: 1, maxLength });
const field = fc.constantFrom('f', 'g');

const { regex } = fc.letrec((tie) => ({
  regex: some(
    fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(
        ...'aabbkσ1-.^',
        '\\.',
        '\\d',
        '\\x61',
        '\\pL',
        '[ab]',
        '[]a]',
        '[[:alpha:]]',
        '(?i)',
        '{',
      ),
      fc.constantFrom('a*', 'b+', 'a?', 'b{0,2}', 'a{2}', 'a+?', '𐐀?'),
      fc.tuple(tie('regex'), tie('regex')).map((parts) => parts.join('|')),
      fc.tuple(tie('regex'), fc.constantFrom('', '?', '+', '*')).map(([a, b]) => `(?:${a})${b}`),
    ),
  ).map((parts) => parts.join('')),
}));
const pattern = some(fc.oneof(textOf(2), fc.constantFrom('*', '?', '01', '0x1'))).map((it) =>
  it.join(''),
);
const modifier = fc.constantFrom(
  '',
  '|contains',
  '|contains|all',
  '|startswith',
  '|endswith|cased',
  '|contains|windash',
  '|neq',
);
const item = fc.oneof(
  fc.tuple(field, modifier, some(pattern)).map(([name, how, values]) => ({ [name + how]: values })),
  fc
    .tuple(field, fc.constantFrom('|re', '|re|i'), regex)
    .map(([name, how, value]) => ({ [name + how]: value })),
  fc.constantFrom({ f: null }, { 'g|exists': true }, { 'f|fieldref': 'g' }, { 'f|gt': 0 }),
  some(pattern).map((values) => ({ '|all': values })),
);
const logsource = fc.constantFrom(
  {},
  { product: 'okta' },
  { product: 'windows' },
  { category: 'dns' },
);
const condition = fc.constantFrom(
  'a',
  'all of them',
  '1 of them',
  'a and not b',
  'a and (b or c)',
  'a and b or not c',
  '(a and b or c) and a',
);
const sigma = fc
  .record({ logsource, detection: fc.record({ a: some(item), b: item, c: item, condition }) })
  .map((rule) => selectorFrom(JSON.stringify(rule)));

const operation = fc.constantFrom('equals', 'contains', 'startsWith', 'endsWith', 'lessThan');
const nativeCondition = fc.oneof(
  fc.record({
    fieldName: field,
    operation,
    value: fc.oneof(textOf(3), fc.constant('01')),
    negated: fc.boolean(),
  }),
  fc.record({ fieldName: field, operation: fc.constant('regex'), value: regex }),
  fc
    .constantFrom('f:a*b OR g:1', 'ab NOT f:b', 'f:σ* g:*k*')
    .map((value) => ({ operation: 'search', value })),
);
const native = fc
  .tuple(
    some(
      fc
        .tuple(nativeCondition, fc.array(nativeCondition, { maxLength: 1 }))
        .map(([it, or]) => ({ ...it, or })),
      2,
    ),
    fc.constantFrom('all', 'any'),
    fc.option(logsource, { nil: undefined }),
  )
  .map((parts) => selectorOfPatterns(...parts));

const value = fc.oneof(textOf(8), textOf(2), fc.nat(2), some(textOf(3)));
const event = fc
  .tuple(
    fc.record({ f: value, g: value, message: textOf(8) }, { requiredKeys: [] }),
    fc.constantFrom('siem-generic', 'okta', 'windows:dns'),
  )
  .map(([record, sourceType]) => parsed(record, sourceType));

const plainLoop = (selectors, events) =>
  events.map((it) => selectors.flatMap(({ matches }, index) => (matches(it) ? [index] : [])));

test('the index gives what a plain loop gives', () => {
  const events = fc.array(event, { minLength: 20, maxLength: 20 });
  const property = fc.property(some(fc.oneof(sigma, native), 10), events, (selectors, all) => {
    const matcher = new Matcher(selectors);
    expect(all.map((it) => matcher.match(it))).toEqual(plainLoop(selectors, all));
  });
  fc.assert(property, options);
});

test('so do the indexes that a matcher takes over, whichever rules have come and gone', () => {
  const pool = fc.array(fc.oneof(sigma, native), { minLength: 8, maxLength: 8 });
  const steps = some(fc.array(fc.nat(7), { maxLength: 4 }), 6);
  const steady = [{}, { product: 'okta' }].flatMap((scope) =>
    Array.from({ length: 100 }, (_, n) => selectorFrom(ruleWith(`{ f: ${n} }`, scope))),
  );
  const property = fc.property(pool, steps, some(event, 10), (known, choices, all) => {
    const shelf = new IndexShelf();
    for (const chosen of choices) {
      const selectors = [...chosen.map((at) => known[at]), ...steady];
      const matcher = new Matcher(selectors, shelf);
      expect(all.map((it) => matcher.match(it))).toEqual(plainLoop(selectors, all));
    }
  });
  fc.assert(property, { ...options, numRuns: 100 });
});

test('an event is tested only by the rules whose texts it holds', () => {
  const tested = new Set();
  const selectors = Array.from({ length: 100 }, (_, n) => ({
    ...selectorFrom(ruleWith(`{ tool: shared, args|re: 'run-${n}\\b.*now$' }`)),
    detects: () => tested.add(n),
  }));
  new Matcher(selectors).match(eventWith({ fields: { tool: 'shared', args: 'run-7 now' } }));
  expect([...tested]).toEqual([7]);
});

test('usage tells which rules had events of their kind, and what they cost', () => {
  const matcher = new Matcher([
    selectorFrom(ruleWith('{ f: never }', { product: 'okta' })),
    selectorFrom(ruleWith('{ f: never }', { product: 'github' })),
    selectorFrom(ruleWith('{ f: never }')),
    selectorFrom(ruleWith('{ f: never, g: never }')),
  ]);
  for (let n = 0; n < 3; n++) matcher.match(parsed({ f: 'x' }, 'okta'));
  const { events, fed, nanoseconds } = matcher.takeUsage();
  expect([events, [...fed]]).toEqual([3, [1, 0, 1, 0]]);
  expect([...nanoseconds].map((time) => time > 0)).toEqual([true, false, true, true]);
  expect(matcher.takeUsage()).toEqual({
    events: 0,
    fed: new Uint8Array(4),
    nanoseconds: new Float64Array(4),
  });
});
