import type { Indicator } from '@guardianx/contracts';
import { covers, networkOf } from './networks';

/** The shortest prefixes that are matched. */
export const widestRange = { ipv4: 10, ipv6: 24 } as const;

const notPublic = [
  ...['0.0.0.0/8', '10.0.0.0/8', '100.64.0.0/10', '127.0.0.0/8', '169.254.0.0/16'],
  ...[
    '172.16.0.0/12',
    '192.168.0.0/16',
    '224.0.0.0/3',
    '::/127',
    'fc00::/7',
    'fe80::/10',
    'ff00::/8',
  ],
].flatMap((range) => networkOf(range) ?? []);

const sharedSuffix =
  /^(?:(?:ac|co|com|edu|go|gov|ne|net|or|org)\.[a-z]{2}|(?:in-addr|ip6|home)\.arpa|localhost\.localdomain)$/;

const emptyFile = new Set([
  'd41d8cd98f00b204e9800998ecf8427e',
  'da39a3ee5e6b4b0d3255bfef95601890afd80709',
  'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',
  'cf83e1357eefb8bdf1542850d66d8007d620e4050b5715dc83f4a921d36ce9ce47d0d13c5d85f2b0ff8318d2877eec2f63b931bd47417a81a538327af927da3e',
]);

/** Every .NET program has the first of these import hashes, and every .NET library the second. */
const dotNetImports = new Set([
  'f34d5f2d4577ed6d9ceec516c1f5a744',
  'dae02f32a21e03ce65412f6e56942daa',
]);

/** None of these is a top-level domain, as `zip` and `sh` are. */
const fileEnding =
  /\.(?:exe|dll|sys|scr|msi|lnk|bat|cmd|vbs|js|hta|jar|apk|elf|bin|dat|tmp|log|txt|ini|php|aspx?|html?|pdf|rtf|doc[xm]?|xls[xm]?|rar|iso|gz|png|jpg)$/;

export const isFileName = ({ type, value }: Indicator): boolean =>
  type === 'domain' && fileEnding.test(value);

/** A URL with a path is narrow enough on any host. */
const bareHostOf = (url: string) => /^\w+:\/\/\[?([^/\]]+)\]?\/$/.exec(url)?.[1] ?? '';

/** Says why an indicator would match ordinary traffic, and so flood the alerts, if it would. */
export function whyTooBroad({ type, value }: Indicator): string | undefined {
  if (isFileName({ type, value })) return 'It is the name of a file, not a domain';
  if (dotNetImports.has(value)) return 'All .NET files share this import hash';
  if (type === 'hash')
    return emptyFile.has(value) || /^0+$/.test(value)
      ? 'It is the hash of an empty file, or of none'
      : undefined;
  if (type === 'domain')
    return sharedSuffix.test(value) ? 'Unrelated sites share this suffix' : undefined;

  const network = networkOf(type === 'url' ? bareHostOf(value) : value);
  if (!network) return undefined;
  const widest = typeof network.first === 'number' ? widestRange.ipv4 : widestRange.ipv6;
  if (network.bits < widest) return `The range is wider than /${widest}`;
  return notPublic.some((other) => covers(other, network) || covers(network, other))
    ? 'It covers private, local or multicast addresses'
    : undefined;
}
