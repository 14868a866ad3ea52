import fc from 'fast-check';
import { excerpt, soughtBy, splitMatches } from './highlight';

const marked = (query, field, text) =>
  splitMatches(text, soughtBy(query).get(field))
    .map((piece, index) => (index % 2 ? `[${piece}]` : piece))
    .join('');

test.each([
  ['failed pass password', 'message', '[Failed] [password] for root'],
  ['fail*root', 'message', '[Fail]ed password for [root]'],
  ['failed AND NOT root', 'message', '[Failed] password for root'],
  ['"a.c" "(x"', 'message', 'abc [a.c] [(x]'],
  ['user.name:root', 'user.name', '[ROOT]'],
  ['user.name:root', 'user.name', 'chroot'],
  ['user.name:root', 'message', 'root'],
  ['(root', 'message', 'root'],
])('%s marks %s as %s', (query, field, expected) => {
  expect(marked(query, field, expected.replace(/[[\]]/g, ''))).toBe(expected);
});

test('marking loses no text, however many matches there are', () => {
  const texts = fc.string({
    unit: fc.constantFrom('a', 'A', 'b', '😀'),
    maxLength: 400,
    size: 'max',
  });
  fc.assert(
    fc.property(
      texts,
      (text) => splitMatches(text, soughtBy('a').get('message')).join('') === text,
    ),
    { seed: 1 },
  );
});

test('an excerpt starts near a match that would be out of sight', () => {
  const text = `${'x'.repeat(5000)} needle`;
  expect(excerpt(text, /needle/)).toBe(`…${'x'.repeat(23)} needle`);
  expect(excerpt(text, /absent/)).toBe('x'.repeat(500));
});
