import { limits, type Indicator, type IndicatorType } from '@guardianx/contracts';
import { domainOf, hashOf, urlOf, withoutPort } from './names';
import { addressText, networkOf, rangeText, widthOf } from './networks';
import { refang } from './refang';

type Reader = (text: string) => Indicator | undefined;

const readNetwork: Reader = (text) => {
  const network = networkOf(withoutPort(text));
  if (!network) return undefined;
  const { first, bits } = network;
  return bits === widthOf(first)
    ? { type: 'address', value: addressText(first) }
    : { type: 'range', value: rangeText(first, bits) };
};

const readHash: Reader = (text) => {
  const value = hashOf(text);
  return value === undefined ? undefined : { type: 'hash', value };
};

const readDomain: Reader = (text) => {
  const value = domainOf(withoutPort(text).replace(/^\*?\./, ''));
  return value === undefined ? undefined : { type: 'domain', value };
};

const readUrl: Reader = (text) => {
  const url = urlOf(text);
  return url && { type: 'url', value: url.href };
};

const looksLikeRange = (text: string) => /^(?:[\d.]+|[\da-f.]*:[\da-f:.]*)\/\d+$/i.test(text);

const readAny: Reader = (text) =>
  readHash(text) ??
  readNetwork(text) ??
  readDomain(text) ??
  (looksLikeRange(text) ? undefined : readUrl(text));

const readers: Record<IndicatorType, [read: Reader, expected: string]> = {
  address: [readNetwork, 'an IP address'],
  range: [readNetwork, 'a range such as 192.0.2.0/24'],
  domain: [readDomain, 'a domain name'],
  url: [readUrl, 'a URL'],
  hash: [readHash, 'an MD5, SHA-1, SHA-256 or SHA-512 hash'],
};

/** What is copied from a web page may bring spaces of no width. */
const unwrapped = (text: string) =>
  text
    .replaceAll('\u200b', '')
    .trim()
    .replace(/^["'`<](.*)["'`>]$/, '$1');

/**
 * Gives a value in its one normal form, or the reason why it is no indicator. A `type` says what to
 * expect. Feeds mix addresses and ranges, so either of those two reads both.
 */
export function readIndicator(text: string, type?: IndicatorType): Indicator | string {
  const tooLong = `The value is longer than ${limits.indicatorLength} characters`;
  if (text.length > 2 * limits.indicatorLength) return tooLong;
  const plain = refang(unwrapped(text));
  if (plain === '') return 'The value is empty';

  const [read, expected] = type
    ? readers[type]
    : [readAny, 'an IP address, a range, a domain name, a URL or a hash'];
  const indicator = read(plain);
  if (!indicator) return `The value is not ${expected}`;
  return indicator.value.length > limits.indicatorLength ? tooLong : indicator;
}
