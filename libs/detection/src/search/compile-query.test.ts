import fc from 'fast-check';
import { compileQuery, fieldReader, QueryError } from '..';

const event = (id, message, fields, source = 'bastion') => ({ id, message, source, fields });
const events = [
  event('a', 'Failed password for root', { 'user.name': 'root', 'source.port': 22 }),
  event('b', 'Accepted password for Mira', { 'user.name': 'Mira', 'source.ip': '2001:db8::1' }),
  event('c', 'GET https://example.com/?q=* from 2001:db8::1', { tags: ['web', 'or'] }, 'proxy'),
  event('d', String.raw`ran "C:\Tools\a.exe" at 09:26`, { 'user.name': String.raw`LARCH\mira` }),
];

test.each([
  ['', 'abcd'],
  ['*', 'abcd'],
  ['PASSW', 'ab'],
  ['prox', 'c'],
  ['"password for root"', 'a'],
  ['root password', 'a'],
  ['user.name:mira', 'b'],
  ['user.name : "MIRA"', 'b'],
  ['user.name:mir', ''],
  [String.raw`user.name:larch\mira`, 'd'],
  [String.raw`user.name:"larch\\mira"`, 'd'],
  [String.raw`"\"C:\Tools"`, 'd'],
  ['source.port:22', 'a'],
  ['source.ip:2001:db8::1', 'b'],
  ['2001:db8::1', 'c'],
  ['https://example.com', 'c'],
  ['09:26', 'd'],
  ['"?q=*"', 'c'],
  [String.raw`\*`, 'c'],
  ['tags:or', 'c'],
  ['user.name:*', 'abd'],
  ['NOT user.name:*', 'c'],
  ['not user.name:root', 'bcd'],
  ['user.name:(root OR mira)', 'ab'],
  ['user.name:(* AND NOT root)', 'bd'],
  ['get OR password AND root', 'ac'],
  ['(get or password) not root', 'bc'],
  ['constructor:* OR __proto__:*', ''],
])('%s finds [%s]', (query, expected) => {
  const found = events.filter(compileQuery(query).matches);
  expect(found.map(({ id }) => id).join('')).toBe(expected);
});

test.each([
  ['a "b', 'never closed (at character 3)'],
  ['a (b', 'never closed (at character 3)'],
  ['a) b', 'never opened (at character 2)'],
  ['a AND', 'after AND (at character 6)'],
  ['OR a', 'before OR (at character 1)'],
  ['()', 'after ( (at character 2)'],
  ['user.name:', 'value after user.name:'],
  ['a:(b:c)', 'no other field'],
  [
    'a user.*:root',
    'cannot have wildcards. Name each field, or write \\: for a colon (at character 3)',
  ],
  ['*:root', 'cannot have wildcards'],
  ['_exists_:user.*', 'cannot have wildcards'],
  ['user.name:/adm.*/', 'Regular expressions'],
  ['user.name:/joh?n(ath[oa]n)/', 'Regular expressions'],
  ['adm*^2', 'order of time (at character 5)'],
  ['port:[1 TO 5]^2', 'Boosts'],
  ['timestamp:>now-1h', 'Date maths'],
  ['seen:[2026-01-01||+1M TO *]', 'Date maths'],
  ['timestamp:>2026', 'Expected a time'],
  ['seen:>"2026-02-30"', 'Expected a time'],
  ['severity:>=warning', 'Expected a severity: critical, high'],
  ['port:[1 TO z]', 'Expected a number (at character 12)'],
  ['port:[a TO 5]', 'Expected a text (at character 12)'],
  ['bytes:>10kb', 'no number, time or address'],
  ['port:>2*', 'cannot have wildcards (at character 7)'],
  ['port:>', 'value after > (at character 7)'],
  ['port:[1 5]', 'Expected TO'],
  ['port:[1 TO 5', 'never closed (at character 6)'],
  ['port:[1 TO 5 6]', 'end the range (at character 14)'],
  ['[preauth]', 'needs a field'],
  ['<script>', 'needs a field'],
  ['a->b', 'put it in quotes (at character 3)'],
  ['port == 22', 'Write field:value'],
  ['--force', 'put it in quotes'],
  ['a | stats', 'put it in quotes (at character 3)'],
  ['10.0.0.0/8', 'as in source.ip:10.0.0.0/8'],
  ['source.ip:10.0.0.0/33', 'no network'],
  ['source.ip:10.0/8', 'no network'],
  ['source.ip:(2001:db8::/129)', 'no network'],
  [`${'('.repeat(900)}a`, 'nests more than 32'],
  [`${'NOT '.repeat(400)}a`, 'nests more than 32'],
])('refuses %s', (query, message) => {
  expect(() => compileQuery(query)).toThrow(QueryError);
  expect(() => compileQuery(query)).toThrow(message);
});

test('lists what it reads, and what every match must have', () => {
  expect(compileQuery('a:X (b:y OR b:y c:z) NOT d:w text e:(1 OR 2) f:*')).toMatchObject({
    required: [
      { field: 'a', value: 'x' },
      { field: 'b', value: 'y' },
    ],
    fields: ['a', 'b', 'c', 'd', 'message', 'source', 'e', 'f'],
  });
});

test('any text is refused with its place, or requires only what its matches have', () => {
  const terms = ['user.name:root', 'user.name:MIRA', 'source.port:022', 'tags:web', 'password'];
  const word = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(...terms, ...terms, 'OR', 'NOT', '(', ')') },
    { weight: 1, arbitrary: fc.string() },
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 6 }), (words) => {
      let query;
      try {
        query = compileQuery(words.join(' '));
      } catch (error) {
        expect(error.offset).toBeLessThanOrEqual(words.join(' ').length);
        return;
      }
      for (const match of events.filter(query.matches)) {
        for (const { field, value } of query.required) {
          const values = [fieldReader(field)(match)].flat();
          expect(values.map((found) => String(found).toLowerCase())).toContain(value);
        }
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});
