import ipaddr from 'ipaddr.js';

/** One spelling for each valid entry, so that the list shows what it lets in, and shows it once. */
export function spellRange(written: string): string {
  const [text = '', prefix] = written.replace(/%[^/]*/, '').split('/');
  const given = ipaddr.parse(text);
  const hostBits = prefix === undefined ? 0 : given.toByteArray().length * 8 - Number(prefix);
  // Clients are matched by their IPv4 address, so a range of `::ffff:` ones would match nobody.
  const address = hostBits <= 32 ? ipaddr.process(text) : given;
  if (hostBits === 0) return address.toString();

  const bits = address.toByteArray().length * 8 - hostBits;
  const family = address.kind() === 'ipv4' ? ipaddr.IPv4 : ipaddr.IPv6;
  return `${family.networkAddressFromCIDR(`${address.toString()}/${bits}`).toString()}/${bits}`;
}
