import { AddressPolicy, AddressRanges } from './address-policy';

// Nothing here opens a connection: the policy is asked about addresses as text.

const strict = new AddressPolicy([]);
const lenient = new AddressPolicy(['0.0.0.0/0', '::/0']);

it.each(['8.8.8.8', '2606:4700::1111', '::ffff:8.8.8.8', '64:ff9b::808:808'])(
  'allows the public address %s',
  (address) => expect(strict.refusalOf(address)).toBeUndefined(),
);

it.each([
  ...['127.0.0.1', '127.9.9.9', '::1', '::ffff:127.0.0.1', '::ffff:7f00:1', '::7f00:1'],
  ...['10.1.2.3', '172.31.0.1', '192.168.1.1', '100.64.0.1', 'fd12::1', '2002:a01:203::'],
])('allows %s only when the operator does', (address) => {
  expect(strict.refusalOf(address)).toContain('GUARDIANX_OUTBOUND_ALLOW');
  expect(new AddressPolicy(['loopback', 'private']).refusalOf(address)).toBeUndefined();
});

it.each([
  ...['169.254.169.254', '169.254.0.1', 'fe80::1', 'fe80::1%eth0', '::ffff:169.254.169.254'],
  ...[
    '64:ff9b::a9fe:a9fe',
    '2002:a9fe:a9fe::',
    'fd00:ec2::254',
    '100.100.100.200',
    '168.63.129.16',
  ],
  ...['0.0.0.0', '::', '224.0.0.1', '255.255.255.255'],
])('refuses %s whatever the operator allows', (address) =>
  expect(lenient.refusalOf(address)).toContain('never called'),
);

it('allows no more than the range that is named', () => {
  const policy = new AddressPolicy(['10.1.0.0/16']);
  expect(policy.refusalOf('10.1.255.255')).toBeUndefined();
  expect(policy.refusalOf('10.2.0.0')).toBeDefined();
  expect(policy.refusalOf('127.0.0.1')).toBeDefined();
});

it.each(['10/8', '010.0.0.1', '10.0.0.0/33', 'example.com', '', '10.0.0.0/8/8'])(
  'names %j as no range',
  (entry) => expect(() => new AddressRanges([entry])).toThrow(`"${entry}" is not an address`),
);
