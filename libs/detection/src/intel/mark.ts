import { markFields, type Fields, type SecurityEvent } from '@guardianx/contracts';
import type { IndicatorHit } from './indicator-index';

/** The type as ECS and STIX name it, which a normal value's shape tells. */
export function stixTypeOf(value: string): string {
  if (value.includes('://')) return 'url';
  if (value.includes(':')) return 'ipv6-addr';
  if (/^[\d.]+\.[\d/]+$/.test(value)) return 'ipv4-addr';
  return value.includes('.') ? 'domain-name' : 'file';
}

export const feedsOf = ({ listings }: IndicatorHit): string[] => [
  ...new Set(listings.map(({ feed }) => feed)),
];

const ownFields = Object.values(markFields);

/** Rules trust the mark, so what a sender put in its fields is moved aside. */
export function disownMark(fields: Fields): void {
  for (const name of ownFields) {
    const value = fields[name];
    if (value === undefined) continue;
    fields[`sender.${name}`] = value;
    Reflect.deleteProperty(fields, name);
  }
}

export function mark({ fields }: SecurityEvent, hits: IndicatorHit[]): void {
  const [worst] = hits;
  if (!worst) return;
  fields[markFields.name] = worst.value;
  fields[markFields.type] = stixTypeOf(worst.value);
  fields[markFields.severity] = worst.severity;
  fields[markFields.field] = worst.field;
  fields[markFields.atomic] = worst.text;
  fields[markFields.feeds] = feedsOf(worst);
  fields[markFields.allNames] = hits.map(({ value }) => value);
  fields[markFields.allFields] = hits.map(({ field }) => field);
}

/** The indicators that an event was marked for when it arrived. */
export function marksOf({ fields }: SecurityEvent): Pick<IndicatorHit, 'value' | 'field'>[] {
  const values = fields[markFields.allNames];
  if (!Array.isArray(values)) return [];
  const places = [fields[markFields.allFields]].flat();
  return values.map((value, at) => ({ value: String(value), field: String(places[at]) }));
}
