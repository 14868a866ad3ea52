import { isScalar, type Scalar, type SecurityEvent } from '@guardianx/contracts';

/** Reads one field of an event. `undefined` means that the event lacks it. */
export type FieldReader = (event: SecurityEvent) => Scalar | Scalar[] | undefined;

export const topLevelFields = [
  'id',
  'timestamp',
  'receivedAt',
  'source',
  'sourceType',
  'category',
  'severity',
  'message',
  'status',
  'format',
  'rawLog',
] as const;

export const isTopLevelField = (name: string): name is (typeof topLevelFields)[number] =>
  topLevelFields.some((field) => field === name);

function readPath(root: unknown, path: string[]): Scalar | Scalar[] | undefined {
  let value = root;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  if (Array.isArray(value)) return value.filter(isScalar);
  return isScalar(value) ? value : undefined;
}

/** Resolves a name once, so that reading it from each event is a lookup. */
export function fieldReader(name: string): FieldReader {
  if (isTopLevelField(name)) return (event) => event[name];

  const flat: FieldReader =
    name in Object.prototype
      ? (event) => readPath(event.fields, [name])
      : (event) => event.fields[name];

  const [root, ...path] = name.split('.');
  if (root === 'details' || root === 'metadata') {
    return (event) => readPath(event[root], path) ?? flat(event);
  }
  if (root === 'fields') {
    const key = [path.join('.')];
    return (event) => flat(event) ?? readPath(event.fields, key);
  }
  return flat;
}
