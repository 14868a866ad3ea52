import type { Scalar } from '@guardianx/contracts';
import ipaddr from 'ipaddr.js';
import type { HintedTest } from './predicate';
import { lower } from './values';

const [zero, nine, dot] = [48, 57, 46];

/**
 * Four decimal parts with no leading zeros, as a number. This runs for every event searched, where
 * ipaddr.js costs many times as much, and would take a port such as `22` for an address.
 */
function dottedNumber(text: string): number | undefined {
  let [address, part, digits, dots] = [0, 0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === dot && digits > 0 && dots++ < 3) {
      address = address * 256 + part;
      part = digits = 0;
    } else if (code >= zero && code <= nine && (digits++ === 0 || part > 0)) {
      part = part * 10 + code - zero;
      if (part > 255) return undefined;
    } else return undefined;
  }
  return dots === 3 && digits > 0 ? address * 256 + part : undefined;
}

const ipv6Shape = /^([\da-f]{0,4}(?::[\da-f]{0,4}){1,7}:)([\da-f]{0,4}|[\d.]{7,15})(?:%[\w.-]+)?$/i;
const mappedPrefix = 'ffff'.padStart(24, '0');
const hex = (number: number | bigint, digits: number) => number.toString(16).padStart(digits, '0');

/** The 32 hexadecimal digits of an IPv6 address, which sort as the addresses do. */
function parseDigits(text: string): string | undefined {
  const [, head, tail = ''] = ipv6Shape.exec(text) ?? [];
  if (head === undefined) return undefined;
  // ipaddr.js reads `::1.2.3.4` as `::ffff:1.2.3.4`, so it is given hexadecimal alone.
  const dotted = dottedNumber(tail);
  if (dotted === undefined && tail.includes('.')) return undefined;
  const plain = head + (dotted === undefined ? tail : hex(dotted, 8).replace(/.{4}/, '$&:'));
  if (!ipaddr.IPv6.isValid(plain)) return undefined;
  return ipaddr.IPv6.parse(plain)
    .parts.map((part) => hex(part, 4))
    .join('');
}

// Logs repeat their addresses, and parsing one takes microseconds.
const parsed = new Map<string, string | undefined>();
const [mostParsed, longestAddress] = [10_000, 64];

function digitsOf(text: string): string | undefined {
  if (text.length > longestAddress || !text.includes(':')) return undefined;
  if (!parsed.has(text)) {
    if (parsed.size >= mostParsed) parsed.clear();
    parsed.set(text, parseDigits(text));
  }
  return parsed.get(text);
}

/** An IPv4 address as a number, also where it is mapped into IPv6. */
export function asIpv4(value: Scalar): number | undefined {
  if (typeof value !== 'string') return undefined;
  const dotted = dottedNumber(value);
  if (dotted !== undefined) return dotted;
  const digits = digitsOf(value);
  return digits?.startsWith(mappedPrefix) ? parseInt(digits.slice(24), 16) : undefined;
}

/** Any other IPv6 address, as a text that sorts as the addresses do. */
export function asIpv6(value: Scalar): string | undefined {
  const digits = typeof value === 'string' ? digitsOf(value) : undefined;
  return digits?.startsWith(mappedPrefix) ? undefined : digits;
}

function inIpv4Network(address: number, bits: number): HintedTest[] {
  const size = 2 ** (32 - bits);
  const first = address - (address % size);
  const fixedParts = [24, 16, 8, 0].slice(0, bits >> 3).map((shift) => (first >>> shift) & 255);
  const dotted = fixedParts.join('.') + (bits === 32 ? '' : '.');
  // The second finds mapped addresses in hexadecimal, such as ::ffff:a00:1.
  return [dotted, 'ffff:'].map((piece) => ({
    test(value) {
      if (!lower(value).includes(piece)) return false;
      const found = asIpv4(value);
      return found !== undefined && found >= first && found < first + size;
    },
    pieces: [piece],
  }));
}

function inIpv6Network(digits: string, bits: number): HintedTest {
  const hostBits = (1n << BigInt(128 - bits)) - 1n;
  const address = BigInt(`0x${digits}`);
  const [first, last] = [hex(address & ~hostBits, 32), hex(address | hostBits, 32)];
  // Zeros may be left out, and the last two groups may be written in decimal.
  const fixedGroups = first.match(/.{4}/g)?.slice(0, Math.min(bits >> 4, 6)) ?? [];
  return {
    test(value) {
      const found = asIpv6(value);
      return found !== undefined && found >= first && found <= last;
    },
    pieces: [...new Set(fixedGroups.map((group) => `${group.replace(/^0+/, '')}:`))],
  };
}

/**
 * An address is in a network such as `10.0.0.0/8` when it passes any of these tests, one for each
 * way of writing it. Undefined for a text that is no network.
 */
export function inNetwork(cidr: string): HintedTest[] | undefined {
  const [, address = '', length] = /^([^/]+)\/(\d{1,3})$/.exec(cidr) ?? [];
  const bits = Number(length);
  const [ipv4, digits] = [asIpv4(address), digitsOf(address)];
  if (digits === undefined) {
    return ipv4 !== undefined && bits <= 32 ? inIpv4Network(ipv4, bits) : undefined;
  }
  if (bits > 128) return undefined;
  const isMapped = ipv4 !== undefined && bits >= 96;
  return isMapped ? inIpv4Network(ipv4, bits - 96) : [inIpv6Network(digits, bits)];
}
