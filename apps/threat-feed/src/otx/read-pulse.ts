import type { IndicatorType, Pulse, PulseIndicator } from '@guardianx/contracts';
import { readIndicator } from '@guardianx/detection';
import { isObject, listOf, severityOfThreat, textAt, utcTimeAt } from '@guardianx/parsers';
import { isSet, msOf, namesOf } from '../feeds/values';
import type { ReportedIndicator } from '../indicators/report';

export interface ReadPulse {
  pulse: Omit<Pulse, 'feedId' | 'indicatorCount'>;
  revision: string | undefined;
  /** The indicators that came with it, unread. */
  embedded: unknown[];
  hasMore: boolean;
}

export interface ReadIndicator {
  shown: PulseIndicator;
  /** Undefined for a type that no event holds. */
  matched: ReportedIndicator | undefined;
}

const types = new Map<string, IndicatorType>([
  ['ipv4', 'address'],
  ['ipv6', 'address'],
  ['cidr', 'range'],
  ['domain', 'domain'],
  ['hostname', 'domain'],
  ['url', 'url'],
  ['filehash-md5', 'hash'],
  ['filehash-sha1', 'hash'],
  ['filehash-sha256', 'hash'],
  ['filehash-imphash', 'hash'],
]);

// Anybody may write a pulse, and one that outgrew a document would stop its stream.
const longestText = 2048;
const shortAt = (record: unknown, paths: string, most = longestText) =>
  textAt(record, paths)?.slice(0, most);
const someOf = (list: unknown) =>
  namesOf(list)
    .slice(0, 200)
    .map((name) => name.slice(0, longestText));

/** Gives the reason where a record is no pulse. */
export function readPulse(record: unknown): ReadPulse | string {
  const [id, name] = [shortAt(record, 'id'), shortAt(record, 'name')];
  const created = utcTimeAt(record, 'created');
  if (!isObject(record) || id === undefined) return 'A pulse has no id';
  if (name === undefined) return `Pulse ${id} has no name`;
  if (created === undefined) return `Pulse ${id} has no valid time in "created"`;

  const level = shortAt(record, 'threat_level');
  return {
    pulse: {
      id,
      name,
      description: shortAt(record, 'description', 20_000) ?? '',
      created,
      modified: utcTimeAt(record, 'modified') ?? created,
      tags: someOf(record.tags),
      author_name: shortAt(record, 'author_name author.username'),
      targeted_countries: someOf(record.targeted_countries),
      tlp: shortAt(record, 'tlp TLP')?.toLowerCase(),
      threat_level: level,
      severity: severityOfThreat(level),
      adversary: shortAt(record, 'adversary'),
      malware_families: someOf(record.malware_families),
      attack_ids: someOf(record.attack_ids),
      industries: someOf(record.industries),
      references: someOf(record.references),
    },
    revision: textAt(record, 'revision'),
    embedded: listOf(record.indicators),
    hasMore: isSet(record.more_indicators),
  };
}

export function readPulseIndicator(record: unknown): ReadIndicator | string {
  const [text, typeName] = [textAt(record, 'indicator'), shortAt(record, 'type')];
  if (text === undefined || typeName === undefined) return 'An indicator has no value or no type';
  const type = types.get(typeName.toLowerCase());
  const indicator = type && readIndicator(text, type);
  if (typeof indicator === 'string') return `${indicator}: ${text}`;

  const isActive = isSet(textAt(record, 'is_active') ?? true);
  const expiration = utcTimeAt(record, 'expiration');
  return {
    shown: {
      id: shortAt(record, 'id _id indicator') ?? '',
      indicator: text.slice(0, longestText),
      type: typeName,
      created: utcTimeAt(record, 'created'),
      title: shortAt(record, 'title') ?? '',
      description: shortAt(record, 'description') ?? '',
      is_active: isActive,
      expiration,
      matchable: indicator !== undefined,
    },
    matched: indicator && { ...indicator, revoked: !isActive, validUntil: msOf(expiration) },
  };
}
