import fc from 'fast-check';
import { readStixPattern } from './stix-pattern';

const valuesOf = (pattern) => readStixPattern(pattern)?.map(({ value }) => value);

it.each([
  ["[ipv4-addr:value = '198.51.100.1']", ['198.51.100.1']],
  ["[url:value='http://a.example/x]y' ]\n", ['http://a.example/x]y']],
  ["[a:b = 'one' OR a:b = 'two']", ['one', 'two']],
  ["([a:b = 'one'] OR [(a:b = 'two' OR a:c = 7)])", ['one', 'two']],
  [String.raw`[a:b = 'it\'s AND c:\\d']`, [String.raw`it's AND c:\d`]],
])('reads %j', (pattern, values) => expect(valuesOf(pattern)).toEqual(values));

it('names a property in one way, however it is quoted', () => {
  expect(readStixPattern("[file:hashes.'SHA-256' = 'x' OR a:refs[*].value = 'y']")).toEqual([
    { path: 'file:hashes.sha-256', value: 'x' },
    { path: 'a:refs[*].value', value: 'y' },
  ]);
});

it.each([
  "[a:b = 'x' AND a:c = 'y']",
  "[a:b = 'x'] FOLLOWEDBY [a:b = 'y']",
  "[a:b = 'x'] REPEATS 5 TIMES",
  "[a:b = 'x'] WITHIN 60 SECONDS",
  "[a:b != 'x']",
  "[a:b NOT = 'x']",
  "[a:b >= 'x']",
  "[a:b LIKE 'x%']",
  "[a:b MATCHES 'x']",
  "[a:b IN ('x', 'y')]",
  "[a:b ISSUBSET '10.0.0.0/8']",
  "a:b = 'x'",
  "[[a:b = 'x']]",
  "[a:b = 'x')",
  "[a:b = 'x' OR]",
  "[a:b = 'x'] [a:b = 'y']",
  "[a:b = 'x",
  '[]',
  '',
])('gives nothing of %j', (pattern) => expect(readStixPattern(pattern)).toBeUndefined());

describe('any pattern', () => {
  const seeded = { seed: 21, numRuns: 500 };
  const value = fc.string({ unit: fc.constantFrom(..."a'\\[]()= é", ' OR ', ' AND ') });
  const groups = fc.array(fc.array(value, { minLength: 1, maxLength: 4 }), { minLength: 1 });
  const equality = (text) => `url:value = '${text.replace(/['\\]/g, '\\$&')}'`;
  const write = (observations, joint) =>
    observations
      .map((values) => values.map(equality).reduce((all, one) => `(${all} ${joint()} ${one})`))
      .map((comparisons) => `[${comparisons}]`)
      .reduce((all, one) => `${all} ${joint()} ${one}`);

  it('of ORs gives back its values', () => {
    const property = fc.property(groups, (observations) => {
      expect(valuesOf(write(observations, () => 'OR'))).toEqual(observations.flat());
    });
    fc.assert(property, seeded);
  });

  it('gives nothing once one of its ORs is an AND', () => {
    const property = fc.property(groups, fc.nat(), (observations, choice) => {
      const joints = observations.flat().length - 1;
      fc.pre(joints > 0);
      let at = 0;
      const pattern = write(observations, () => (at++ === choice % joints ? 'AND' : 'OR'));
      expect(readStixPattern(pattern)).toBeUndefined();
    });
    fc.assert(property, seeded);
  });

  it('gives no value that it does not hold when it is cut short', () => {
    const property = fc.property(groups, fc.nat(), (observations, choice) => {
      const pattern = write(observations, () => 'OR');
      const values = valuesOf(pattern.slice(0, choice % pattern.length)) ?? [];
      expect(values).toEqual(observations.flat().slice(0, values.length));
    });
    fc.assert(property, seeded);
  });

  it.each(['(', ' ', "'", 'a:', 'a.', "a:''", '\\'])('copes with a long run of %j', (unit) => {
    for (const start of ['', '[a:', "[a:b = '"])
      expect(readStixPattern(`${start}${unit.repeat(200_000)}x`)).toBeUndefined();
  });
});
