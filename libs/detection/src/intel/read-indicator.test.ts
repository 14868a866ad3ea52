import fc from 'fast-check';
import { readIndicator } from './read-indicator';
import { whyTooBroad } from './too-broad';

it.each([
  [' 192.0.2[.]7 ', 'address', '192.0.2.7'],
  ['192.0.2.7:8080', 'address', '192.0.2.7'],
  ['192.0.2.7/32', 'address', '192.0.2.7'],
  ['::ffff:192.0.2.7', 'address', '192.0.2.7'],
  ['[2001:DB8:0:0::1]:443', 'address', '2001:db8::1'],
  ['2001[:]db8[:][:]1', 'address', '2001:db8::1'],
  ['192.0.2.77/24', 'range', '192.0.2.0/24'],
  ['::ffff:192.0.2.0/120', 'range', '192.0.2.0/24'],
  ['2001:db8:ffff::/33', 'range', '2001:db8:8000::/33'],
  ['Evil(dot)Example.', 'domain', 'evil.example'],
  ['evil [dot] example', 'domain', 'evil.example'],
  ['"*.evil.example"', 'domain', 'evil.example'],
  ['bücher.example', 'domain', 'xn--bcher-kva.example'],
  ['hxxps[://]Evil[.]example:443/A b?c=1#d', 'url', 'https://evil.example/A%20b?c=1'],
  ['hXXp://me:secret@evil.example', 'url', 'http://evil.example/'],
  ['evil.example/gate.php', 'url', 'http://evil.example/gate.php'],
  ['192.0.2.7:81/bins/x86', 'url', 'http://192.0.2.7:81/bins/x86'],
  ['AB'.repeat(20), 'hash', 'ab'.repeat(20)],
])('reads %s', (text, type, value) => {
  expect(readIndicator(text)).toEqual({ type, value });
});

it.each([
  ['  ', undefined, 'is empty'],
  ['localhost', undefined, 'is not an IP address, a range'],
  ['443', undefined, 'is not'],
  ['192.0.2.256', undefined, 'is not'],
  ['192.0.2.0/33', undefined, 'is not'],
  ['mira@larch.example', undefined, 'is not'],
  ['two words.example', undefined, 'is not'],
  ['abc123', 'hash', 'is not an MD5'],
  ['evil.example', 'address', 'is not an IP address'],
  ['/gate.php', 'url', 'is not a URL'],
  [`http://evil.example/${'a'.repeat(3000)}`, undefined, 'longer than 2048'],
])('says why a value is none (%#)', (text, type, reason) => {
  expect(readIndicator(text, type)).toContain(reason);
});

const values = fc.oneof(
  fc.ipV4(),
  fc.ipV6(),
  fc.tuple(fc.ipV4(), fc.nat(32)).map((parts) => parts.join('/')),
  fc.domain(),
  fc.webUrl({ withQueryParameters: true, withFragments: true }),
  fc.stringMatching(/^[0-9a-fA-F]{64}$/),
);
const seeded = { seed: 7, numRuns: 1000 };

it('reads a defanged value as the plain one', () => {
  const defanged = (text, dot) => text.replace(/^http/, 'hxxp').replaceAll('.', dot);
  fc.assert(
    fc.property(values, fc.constantFrom('[.]', '(.)', '{.}', '(dot)', '[DOT]'), (text, dot) => {
      fc.pre(!/[({]\.[)}]/.test(text));
      expect(readIndicator(text)).toHaveProperty('value');
      expect(readIndicator(defanged(text, dot))).toEqual(readIndicator(text));
    }),
    seeded,
  );
});

it('gives a reason, or a value with no white space that reads as itself', () => {
  const damaged = fc
    .tuple(values, fc.nat(40), fc.string({ unit: 'binary', maxLength: 2 }))
    .map(([text, at, noise]) => text.slice(0, at) + noise + text.slice(at));
  fc.assert(
    fc.property(damaged, (text) => {
      const read = readIndicator(text);
      if (typeof read === 'string') return;
      expect(read.value).toMatch(/^[!-~]+$/);
      expect(readIndicator(read.value)).toEqual(read);
    }),
    seeded,
  );
});

it.each([
  ['0.0.0.0/0', 'wider than /10'],
  ['2000::/3', 'wider than /24'],
  ['10.1.2.3', 'private'],
  ['192.128.0.0/10', 'private'],
  ['::1', 'private'],
  ['fd00::/48', 'private'],
  ['co.uk', 'suffix'],
  ['d41d8cd98f00b204e9800998ecf8427e', 'empty file'],
])('finds %s too broad', (text, reason) => {
  expect(whyTooBroad(readIndicator(text))).toContain(reason);
});

it.each(['203.0.113.0/24', '2001:db8::/32', 'evil.co.uk', 'http://10.0.0.1/x'])(
  'finds %s narrow enough',
  (text) => expect(whyTooBroad(readIndicator(text))).toBeUndefined(),
);
