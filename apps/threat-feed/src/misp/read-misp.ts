import type { IndicatorSeverity, IndicatorType } from '@guardianx/contracts';
import { readIndicator } from '@guardianx/detection';
import { isObject, objectsOf, textAt } from '@guardianx/parsers';
import { isSet } from '../feeds/values';
import type { ReportedIndicator } from '../indicators/report';

export interface MispEvent {
  name: string | undefined;
  severity: IndicatorSeverity;
  indicators: ReportedIndicator[];
  /** One for each value that is meant for detection, and cannot be read. */
  problems: string[];
}

/** Level 4 is "undefined". */
const severities = new Map<string | undefined, IndicatorSeverity>([
  ['1', 'high'],
  ['2', 'medium'],
  ['3', 'low'],
]);

/** For a type, or one part of a type such as `domain|ip` or `filename|sha256`. */
const types = new Map<string, IndicatorType>([
  ['ip', 'address'],
  ['ip-src', 'address'],
  ['ip-dst', 'address'],
  ['domain', 'domain'],
  ['hostname', 'domain'],
  ['url', 'url'],
  ['md5', 'hash'],
  ['sha1', 'hash'],
  ['sha256', 'hash'],
  ['sha512', 'hash'],
  ['imphash', 'hash'],
]);

function readAttribute(attribute: unknown) {
  const [typeName = '', value = ''] = [textAt(attribute, 'type'), textAt(attribute, 'value')];
  const parts = (typeName === 'malware-sample' ? 'filename|md5' : typeName).split('|');
  // A file's name may hold a bar of its own. No second part does.
  const bar = value.lastIndexOf('|');
  const values =
    parts.length > 1 && bar >= 0 ? [value.slice(0, bar), value.slice(bar + 1)] : [value];
  return parts.flatMap((part, at) => {
    const type = types.get(part);
    const indicator = type && readIndicator(values[at] ?? '', type);
    return typeof indicator === 'string' ? `${indicator}: ${value}` : (indicator ?? []);
  });
}

const presentOf = (list: unknown) => objectsOf(list).filter(({ deleted }) => !isSet(deleted));

/** Undefined where a file holds no event. */
export function readMispEvent(file: unknown): MispEvent | undefined {
  const event = isObject(file) ? file.Event : undefined;
  if (!isObject(event)) return undefined;
  const found = [event, ...presentOf(event.Object)]
    .flatMap(({ Attribute }) => presentOf(Attribute))
    .filter(({ to_ids }) => isSet(to_ids))
    .flatMap(readAttribute);
  return {
    name: textAt(event, 'info')?.slice(0, 500),
    severity: severities.get(textAt(event, 'threat_level_id')) ?? 'medium',
    indicators: found.filter((it) => typeof it !== 'string'),
    problems: found.filter((it) => typeof it === 'string'),
  };
}
