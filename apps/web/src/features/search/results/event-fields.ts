import type { Scalar, SecurityEvent } from '@guardianx/contracts';
import { fieldReader } from '@guardianx/detection/search';

/** The values that a query would find under a name. */
export const valuesOf = (event: SecurityEvent, field: string): Scalar[] =>
  [fieldReader(field)(event) ?? []].flat();

function pathsIn(value: unknown, path: string): string[] {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return [path];
  return Object.entries(value).flatMap(([key, inner]) => pathsIn(inner, `${path}.${key}`));
}

const leading = ['timestamp', 'severity', 'source', 'sourceType', 'category', 'message'];
const trailing = ['format', 'receivedAt', 'id', 'rawLog'];
const ownNames = new Set([...leading, ...trailing, 'status']);

/** Every field of an event that can be searched, under the name that a query gives it. */
export function fieldsOf(event: SecurityEvent): { field: string; values: Scalar[] }[] {
  // A sender's field may have the name of one of the event's own.
  const sent = Object.keys(event.fields).map((name) =>
    ownNames.has(name) ? `fields.${name}` : name,
  );
  const names = new Set([
    ...leading,
    ...sent.sort(),
    ...pathsIn(event.details, 'details').sort(),
    ...pathsIn(event.metadata, 'metadata').sort(),
    ...trailing,
  ]);
  return [...names]
    .map((field) => ({ field, values: valuesOf(event, field) }))
    .filter(({ values }) => values.length > 0);
}
