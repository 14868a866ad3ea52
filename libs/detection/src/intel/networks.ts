import ipaddr from 'ipaddr.js';
import { asIpv4, asIpv6 } from '../predicates/address';

/** IPv4 as a number, or IPv6 as its 32 hexadecimal digits. */
export type Address = number | string;

export interface Network {
  first: Address;
  bits: number;
}

export const addressOf = (text: string): Address | undefined => asIpv4(text) ?? asIpv6(text);

export const widthOf = (address: Address): number => (typeof address === 'number' ? 32 : 128);

export function addressText(address: Address): string {
  if (typeof address === 'number')
    return `${address >>> 24}.${(address >>> 16) & 255}.${(address >>> 8) & 255}.${address & 255}`;
  const groups = address.match(/.{4}/g) ?? [];
  return new ipaddr.IPv6(groups.map((group) => parseInt(group, 16))).toRFC5952String();
}

/** The first address of the network of `bits` that an address lies in. */
export function firstOf(address: Address, bits: number): Address {
  if (typeof address === 'number') return address - (address % 2 ** (32 - bits));
  const rest = BigInt(128 - bits);
  return ((BigInt(`0x${address}`) >> rest) << rest).toString(16).padStart(32, '0');
}

export const rangeText = (address: Address, bits: number): string =>
  `${addressText(firstOf(address, bits))}/${bits}`;

/** Reads a range, or an address as a range of one. */
export function networkOf(text: string): Network | undefined {
  const [, head = '', length] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const address = addressOf(head);
  if (address === undefined) return undefined;
  const width = widthOf(address);
  // A mapped address is IPv4, though its prefix counts the bits of IPv6.
  const mapping = head.includes(':') ? 128 - width : 0;
  const bits = length === undefined ? width : Number(length) - mapping;
  return bits >= 0 && bits <= width ? { first: firstOf(address, bits), bits } : undefined;
}

export const covers = (outer: Network, inner: Network): boolean =>
  typeof outer.first === typeof inner.first &&
  outer.bits <= inner.bits &&
  firstOf(inner.first, outer.bits) === outer.first;
