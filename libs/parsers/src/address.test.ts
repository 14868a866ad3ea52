import { isIP } from 'node:net';
import fc from 'fast-check';
import { readIp } from './address';

test('agrees with Node on what an address is', () => {
  const parts = fc.constantFrom(':', '::', '.', '0', '1', '01', '255', '256', 'ffff:', '1.2.3.4');
  const nearly = fc.array(parts, { maxLength: 12 }).map((list) => list.join(''));
  fc.assert(
    fc.property(fc.oneof(fc.ipV4(), fc.ipV6(), nearly), (text) => {
      expect([text, readIp(text) !== undefined]).toEqual([text, isIP(text) !== 0]);
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test.each([
  ['::ffff:192.0.2.1', '192.0.2.1'],
  ['2001:DB8::1', '2001:db8::1'],
  ['fe80::1%eth0', 'fe80::1'],
])('writes %s as %s', (text, address) => {
  expect(readIp(text)).toBe(address);
});
