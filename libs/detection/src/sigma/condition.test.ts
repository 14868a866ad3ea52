import fc from 'fast-check';
import { runInNewContext } from 'node:vm';
import { parseCondition } from './condition';

const names = new Set(['a', 'sel_1', 'sel_2', '_hidden', 'notable', 'or-else']);

function holds(node, truths) {
  if (node.kind === 'search') return truths.includes(node.name);
  if (node.kind === 'NOT') return !holds(node.part, truths);
  return node.parts[node.kind === 'AND' ? 'every' : 'some']((part) => holds(part, truths));
}

test('a condition means what the same expression means in JavaScript', () => {
  const has = (name) => `truths.includes('${name}')`;
  const group = (operator, ...members) => `(${members.map(has).join(operator)})`;
  const visible = [...names].filter((name) => name !== '_hidden');
  const operands = [
    ...[...names].map((name) => [name, has(name)]),
    ['1 of sel_*', group('||', 'sel_1', 'sel_2')],
    ['all of s*_*', group('&&', 'sel_1', 'sel_2')],
    ['1 of them', group('||', ...visible)],
    ['all of them', group('&&', ...visible)],
    ['all of *', group('&&', ...visible)],
    ['1 of _*', has('_hidden')],
    ['all of a', has('a')],
  ];
  const { pair } = fc.letrec((tie) => {
    const joined = (word, sign) =>
      fc
        .tuple(tie('pair'), tie('pair'))
        .map(([a, b]) => [`${a[0]} ${word}\n${b[0]}`, a[1] + sign + b[1]]);
    return {
      pair: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(...operands),
        joined('and', '&&'),
        joined('or', '||'),
        tie('pair').map(([sigma, script]) => [`not ${sigma}`, `!${script}`]),
        tie('pair').map(([sigma, script]) => [`(${sigma})`, `(${script})`]),
      ),
    };
  });
  const property = fc.property(pair, fc.subarray([...names]), ([sigma, script], truths) => {
    expect(holds(parseCondition(sigma, names), truths)).toBe(runInNewContext(script, { truths }));
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});

test('operators may be in capitals', () => {
  expect(parseCondition('a AND NOT(sel_1)', names)).toEqual(
    parseCondition('a and not sel_1', names),
  );
});

test.each([
  ['', 'expected a search, but found the end'],
  ['a and or a', 'expected a search, but found "or"'],
  ['(a', 'expected ")"'],
  ['a a', 'expected "and" or "or"'],
  ['b', 'no search named "b"'],
  ['sel_*', 'no search named "sel_*"'],
  ['1 of filter_*', 'no search has a name like "filter_*"'],
  ['2 of sel_*', 'must be "1 of" or "all of"'],
  ['a | count() by user > 5', 'Write a correlation rule'],
  ['('.repeat(100_000), 'up to 50 levels'],
])('refuses condition %#', (text, reason) => {
  expect(() => parseCondition(text, names)).toThrow(reason);
});
