import type { Indicator } from '@guardianx/contracts';
import { domainOf, hashOf, urlOf, withParents } from './names';
import { addressOf, addressText, networkOf, rangeText, type Address } from './networks';

// Matching is exact throughout. An event's value is turned into each indicator that would cover it.

/** The prefix lengths that are worth trying for an address. */
export type LengthsOf = (address: Address) => readonly number[];

function ofAddress(address: Address, lengthsOf: LengthsOf): string[] {
  const values = [addressText(address)];
  for (const bits of lengthsOf(address)) values.push(rangeText(address, bits));
  return values;
}

function ofHost(host: string, lengthsOf: LengthsOf): string[] | undefined {
  const address = addressOf(host);
  if (address !== undefined) return ofAddress(address, lengthsOf);
  const domain = domainOf(host);
  return domain === undefined ? undefined : withParents(domain);
}

/** Proxies and feeds both guess at the scheme, and a query often names the victim. */
function ofUrl({ protocol, host, hostname, pathname, search }: URL, lengthsOf: LengthsOf) {
  const schemes = /^https?:$/.test(protocol) ? ['http:', 'https:'] : [protocol];
  const paths = search ? [pathname + search, pathname] : [pathname];
  return [
    ...paths.flatMap((path) => schemes.map((scheme) => `${scheme}//${host}${path}`)),
    ...(ofHost(hostname.replace(/^\[|\]$/g, ''), lengthsOf) ?? []),
  ];
}

/** The indicators that would match a text from an event, the narrowest first. */
export function candidatesOf(text: string, lengthsOf: LengthsOf): string[] {
  if (!text.includes('.') && !text.includes(':')) {
    const hash = hashOf(text);
    return hash === undefined ? [] : [hash];
  }
  const ofName = ofHost(text, lengthsOf);
  if (ofName) return ofName;
  const url = urlOf(text);
  return url ? ofUrl(url, lengthsOf) : [];
}

const below = (bits: number) => Array.from({ length: bits }, (_, index) => bits - 1 - index);

/** An indicator's own value, and every other that would cover it. */
export function coveringValues({ type, value }: Indicator): string[] {
  const range = type === 'range' ? networkOf(value) : undefined;
  const values = range
    ? below(range.bits).map((bits) => rangeText(range.first, bits))
    : candidatesOf(value, (address) => below(typeof address === 'number' ? 32 : 128));
  return [...new Set([value, ...values])];
}
