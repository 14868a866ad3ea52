import fc from 'fast-check';
import { AddressRanges } from '../outbound/address-policy';
import { addressBehind } from './client-addresses';

const proxies = new AddressRanges(['10.0.0.0/8', 'fd00::/8']);

it.each([
  ['192.0.2.1', '198.51.100.7', '192.0.2.1'],
  ['::ffff:192.0.2.1', '', '192.0.2.1'],
  ['10.0.0.1', '', '10.0.0.1'],
  ['10.0.0.1', 'unknown', '10.0.0.1'],
  ['::ffff:10.0.0.1', '198.51.100.7:50123', '198.51.100.7'],
  ['fd00::1', '[2001:DB8:0::7]:443', '2001:db8::7'],
  ['10.0.0.1', '203.0.113.9, 198.51.100.7, 10.0.0.2', '198.51.100.7'],
])('takes %s, forwarding for %j, as %s', (peer, forwardedFor, address) => {
  expect(addressBehind(peer, forwardedFor, proxies)).toBe(address);
});

it('finds the client, whatever it wrote into the header', () => {
  const client = fc.ipV4().filter((address) => !proxies.has(address));
  const forged = fc.array(fc.oneof(fc.ipV4(), fc.ipV6(), fc.constant('10.1.1.1'), fc.string()));
  const ours = fc.array(fc.constantFrom('10.0.0.2', 'fd00::2'));
  fc.assert(
    fc.property(client, forged, ours, (address, before, after) => {
      const header = [...before, address, ...after].join(', ');
      expect(addressBehind('10.0.0.1', header, proxies)).toBe(address);
      expect(addressBehind(address, header, proxies)).toBe(address);
    }),
    { seed: 7 },
  );
});
