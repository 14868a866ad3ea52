import type { Fields, FieldValue, Scalar, SecurityEvent } from '@guardianx/contracts';
import { valuesOf } from '../../matcher/expression';
import { fieldReader, isTopLevelField, type FieldReader } from '../../predicates/field';

/** Where a field of Sigma's is found: under the first of some names, or by working it out. */
export type Mapping = Record<string, string | FieldReader>;

export const isWindows = ({ fields }: SecurityEvent): boolean =>
  typeof fields['winlog.event_id'] === 'number';

export const textOf = (value: FieldValue | undefined): string | undefined =>
  typeof value === 'string' ? value : undefined;

export function firstOf(readers: FieldReader[]): FieldReader {
  const [only] = readers;
  if (only && readers.length === 1) return only;
  return (event) => {
    for (const read of readers) {
      const value = read(event);
      if (value !== undefined) return value;
    }
    return undefined;
  };
}

/** For a field that rules use in several senses: a list, of which any value may match. */
export const everyOf =
  (readers: FieldReader[]): FieldReader =>
  (event) => {
    const values = readers.flatMap((read) => valuesOf(read(event)));
    return values.length > 0 ? values : undefined;
  };

/** The sender's own `category`, `id` or `status` comes before the event's property of that name. */
export function ownReader(name: string): FieldReader {
  if (name === 'status') return ({ fields }) => fields.status;
  if (name === '@timestamp') return ({ fields, timestamp }) => fields[name] ?? timestamp;
  return isTopLevelField(name) ? (event) => event.fields[name] ?? event[name] : fieldReader(name);
}

/** The readers that a mapping gives for a name. */
export function mapped(mapping: Mapping, name: string, readerOf = ownReader): FieldReader[] {
  const entry = Object.hasOwn(mapping, name) ? mapping[name] : undefined;
  if (typeof entry === 'string') return entry.split(' ').map((other) => readerOf(other));
  return entry ? [entry] : [];
}

/** Rules read one event after another, so what is worked out from it is kept until the next. */
export function perEvent<Result>(work: (fields: Fields) => Result): (fields: Fields) => Result {
  let last: { fields: Fields; result: Result } | undefined;
  return (fields) => {
    if (last?.fields !== fields) last = { fields, result: work(fields) };
    return last.result;
  };
}

const byLowerName = perEvent(
  (fields) => new Map(Object.entries(fields).map(([name, value]) => [name.toLowerCase(), value])),
);

/** A name in any letter case. That of an object gives all the values inside it. */
export function looseReader(name: string): FieldReader {
  const key = name.toLowerCase();
  const prefix = `${key}.`;
  const exact = fieldReader(`fields.${name}`);
  return (event) => {
    const values = byLowerName(event.fields);
    if (values.has(key)) return exact(event) ?? values.get(key);
    const inside: Scalar[] = [];
    for (const [other, value] of values) {
      if (other.startsWith(prefix)) for (const item of valuesOf(value)) inside.push(item);
    }
    return inside.length > 0 ? inside : undefined;
  };
}
