import { eventWith } from '@guardianx/testing/events';
import fc from 'fast-check';
import {
  compileQuery,
  completionAt,
  entityQuery,
  prefixTerm,
  queryOfFilter,
  quoteField,
  quoteValue,
  termFor,
  withTerm,
} from '..';

const syntax = [...'"\\*?:()[]{}<>=!+-/^~|&$. \n', 'OR', 'not', 'a', 'C', 'Σ', '1', '😀', 'C:\\'];
const awkward = fc.oneof(
  { weight: 6, arbitrary: fc.string({ unit: fc.constantFrom(...syntax), maxLength: 6 }) },
  fc.string({ unit: 'binary', maxLength: 4 }),
  fc.constantFrom('10.0.0.0/8', 'fe80::/10', 'a:b:c', '_exists_', 'source.ip', 'C', '__proto__'),
);
const options = { seed: 1, numRuns: 2000 };
const finds = (query, fields) => compileQuery(query).matches(eventWith({ fields }));

test('a term finds its value and no other, whatever the field and the value hold', () => {
  fc.assert(
    fc.property(awkward, awkward, awkward, (field, value, other) => {
      const query = termFor(field, value);
      expect(compileQuery(query).plan).toMatchObject({ kind: 'term', equals: value });
      expect(finds(query, { [field]: value })).toBe(true);
      expect(finds(query, { [field]: other })).toBe(other.toLowerCase() === value.toLowerCase());
      expect(finds(query, {})).toBe(false);
    }),
    options,
  );
});

test('a prefix term finds what starts with it, and nothing else', () => {
  const fold = (text) => text.toLowerCase().replaceAll('ς', 'σ');
  fc.assert(
    fc.property(awkward, awkward, awkward, (field, prefix, rest) => {
      const query = prefixTerm(field, prefix);
      expect(finds(query, { [field]: prefix + rest })).toBe(true);
      expect(finds(query, { [field]: rest })).toBe(fold(rest).startsWith(fold(prefix)));
    }),
    options,
  );
});

test.each([
  ['', 'a:1', false, 'a:1'],
  [' * ', 'a:1', true, 'NOT a:1'],
  ['x', 'a:1', false, 'x AND a:1'],
  ['x OR y', 'a:1', true, '(x OR y) AND NOT a:1'],
  ['x', 'a:1 OR b:2', false, 'x AND (a:1 OR b:2)'],
  ['x', 'a:1 b:2', true, 'x AND NOT (a:1 AND b:2)'],
  ['x  a:"ROOT"', 'a:root', false, 'x  a:"ROOT"'],
  ['A:1', 'a:1', false, 'A:1 AND a:1'],
  ['a:1 AND x', 'a:1', true, 'x AND NOT a:1'],
  ['-a:1 x', 'a:1', false, 'x AND a:1'],
  ['a != 1', 'a:1', true, 'a != 1'],
  ['a:1 OR x', 'a:1', true, '(a:1 OR x) AND NOT a:1'],
  ['dir:C:\\', 'a:1', false, 'dir:C:\\\\ AND a:1'],
  ['(x', 'a:1', false, '(x AND a:1'],
])('%j with %s, negated: %s, is %s', (query, term, negate, expected) => {
  expect(withTerm(query, term, { negate })).toBe(expected);
});

test('an entity is found in any of its roles', () => {
  const query = entityQuery('user', 'LARCH\\mira *');
  expect(finds(query, { 'user.target.name': 'larch\\Mira *' })).toBe(true);
  expect(finds(query, { 'user.name': 'larch\\mira k', 'host.name': 'LARCH\\mira *' })).toBe(false);
});

test('a filter becomes a query with the same meaning', () => {
  const query = queryOfFilter({ q: 'a OR b', source: 'Office 365', subject: 'network' });
  const holds = (parts) =>
    compileQuery(query).matches(eventWith({ source: 'office 365', ...parts }));
  expect(holds({ message: 'b', category: 'Networking' })).toBe(true);
  expect(holds({ message: 'a Firewall' })).toBe(true);
  expect(holds({ message: 'a' })).toBe(false);
  expect(holds({ message: 'a firewall', source: 'other' })).toBe(false);
  expect(queryOfFilter({ q: '-severity:low', severity: 'low' })).toBe(
    '-severity:low AND severity:low',
  );
  expect(queryOfFilter({})).toBe('');
});

describe('completion, with ‸ for the caret', () => {
  test.each([
    ['‸', undefined, '', 'NAME:'],
    ['a us‸', undefined, 'us', 'a NAME:'],
    ['or‸', undefined, 'or', 'NAME:'],
    ['-us‸er:root', undefined, 'us', '-NAME:root'],
    ['a:1 ‸', undefined, '', 'a:1 NAME:'],
    ['a:(1) AND (‸', undefined, '', 'a:(1) AND (NAME:'],
    ['_exists_:us‸', undefined, 'us', '_exists_:NAME'],
    ['a:‸', 'a', '', 'a:VALUE'],
    ['a: r‸oot b', 'a', 'r', 'a: VALUE b'],
    ['a\\ b:x\\ y‸', 'a b', 'x y', 'a\\ b:VALUE'],
    ['a:"Mira \\"O‸ b:1', 'a', 'Mira "O', 'a:VALUE b:1'],
    ['a:"Mi‸ra" b', 'a', 'Mi', 'a:VALUE b'],
    ['a:(x OR NOT ‸', 'a', '', 'a:(x OR NOT VALUE'],
    ['a:(x OR y‸) b', 'a', 'y', 'a:(x OR VALUE) b'],
    ['severity >= h‸', 'severity', 'h', 'severity >= VALUE'],
    ['path:C:\\Win‸', 'path', 'C:\\Win', 'path:VALUE'],
  ])('%s', (marked, field, prefix, expected) => {
    const query = marked.replace('‸', '');
    const found = completionAt(query, marked.indexOf('‸'));
    expect([found.field, found.prefix]).toEqual([field, prefix]);
    const text = found.kind === 'field' ? quoteField('NAME') + found.suffix : quoteValue('VALUE');
    expect(query.slice(0, found.start) + text + query.slice(found.end)).toBe(expected);
  });

  test.each(['"some te‸', 'a:"done"‸', '(a)‸'])('offers nothing in %s', (marked) => {
    expect(completionAt(marked.replace('‸', ''), marked.indexOf('‸'))).toBeUndefined();
  });

  test('takes any text, and its span holds the caret', () => {
    fc.assert(
      fc.property(awkward, awkward, (before, after) => {
        const caret = before.length;
        const { start = caret, end = caret } = completionAt(before + after, caret) ?? {};
        expect(start <= caret && caret <= end && end <= caret + after.length).toBe(true);
      }),
      options,
    );
  });
});
