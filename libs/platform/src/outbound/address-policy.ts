import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Range = [Address, number];

const named = new Map([
  ['loopback', ['127.0.0.0/8', '::1/128']],
  ['private', ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10', 'fc00::/7']],
]);

const neverCalled = new Map([
  ['linkLocal', 'a link-local address'],
  ['unspecified', 'no address of a host'],
  ['multicast', 'no address of a host'],
  ['broadcast', 'no address of a host'],
]);

/** Where AWS, Alibaba and Azure hand out a machine's credentials, outside the link-local range. */
const metadataServices = ['fd00:ec2::254', '100.100.100.200', '168.63.129.16'];

/** IPv6 ranges that carry an IPv4 address, and the byte at which it starts. */
const carriers = Object.entries({
  '::ffff:0:0/96': 12,
  '::ffff:0:0:0/96': 12,
  '::/96': 12,
  '64:ff9b::/96': 12,
  '64:ff9b:1::/48': 12,
  '2002::/16': 2,
}).map(([range, start]) => ({ range: ipaddr.parseCIDR(range), start }));

const isIn = (address: Address, range: Range) =>
  address.kind() === range[0].kind() && address.match(range);

/** The address that a packet would end up at. */
function destinationOf(text: string): Address {
  const address = ipaddr.parse(text);
  const carrier = carriers.find(({ range }) => isIn(address, range));
  if (!carrier || address.range() === 'loopback') return address;
  return ipaddr.fromByteArray(address.toByteArray().slice(carrier.start, carrier.start + 4));
}

/** A set of addresses, given one by one and as CIDR ranges. */
export class AddressRanges {
  private readonly ranges: Range[];

  /** Throws, naming the entry, if one is neither. */
  constructor(entries: readonly string[]) {
    this.ranges = entries.map((written) => {
      const entry = written.replace(/^::ffff:(?=[\d.]+$)/i, '');
      const [address = '', bits] = entry.split('/');
      const isIpv6 = ipaddr.IPv6.isValid(address);
      const range = bits === undefined ? `${entry}/${isIpv6 ? 128 : 32}` : entry;
      // The library also takes "10/8" and "010.0.0.1", which few would read as it does.
      if ((isIpv6 || ipaddr.IPv4.isValidFourPartDecimal(address)) && ipaddr.isValidCIDR(range)) {
        return ipaddr.parseCIDR(range);
      }
      throw new Error(`"${entry}" is not an address or a range, such as 192.0.2.0/24`);
    });
  }

  has(text: string): boolean {
    if (!ipaddr.isValid(text)) return false;
    const address = ipaddr.process(text);
    return this.ranges.some((range) => isIn(address, range));
  }
}

/** Which addresses GuardianX may call on a user's word. */
export class AddressPolicy {
  private readonly allowed: AddressRanges;

  /** `allowances` are addresses, ranges, and the words `loopback` and `private`. */
  constructor(allowances: readonly string[]) {
    this.allowed = new AddressRanges(allowances.flatMap((entry) => named.get(entry) ?? entry));
  }

  /** Why an address may not be called, or undefined when it may. */
  refusalOf(text: string): string | undefined {
    const address = destinationOf(text);
    const [shown, kind] = [address.toString(), address.range()];
    const never = metadataServices.includes(shown)
      ? "a cloud's metadata service"
      : neverCalled.get(kind);
    if (never) return `${shown} is ${never}, which is never called`;
    if (kind === 'unicast' || this.allowed.has(shown)) return undefined;
    const what = kind === 'loopback' ? 'a loopback address' : 'not a public address';
    return `${shown} is ${what}. The operator can allow it with GUARDIANX_OUTBOUND_ALLOW`;
  }
}
