import { perName } from '../field-names';
import { isObject } from '../formats/json/flatten';
import { readTime } from '../time/read-time';

/** What vendors write where they have no value. */
const isPlaceholder = (text: string) => text === '' || text === '-' || text === '<null>';

/** A scalar as text. Undefined for a placeholder, and for anything that is no scalar. */
export function textOf(value: unknown): string | undefined {
  if (typeof value === 'string') return isPlaceholder(value) ? undefined : value;
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : undefined;
}

/** Vendors write a list of one as a list, or as its item. */
export const listOf = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];

export const objectsOf = (value: unknown) => listOf(value).filter(isObject);

function follow(value: unknown, path: string[], step: number): string | undefined {
  if (Array.isArray(value)) {
    for (const item of value) {
      const text = Array.isArray(item) ? undefined : follow(item, path, step);
      if (text !== undefined) return text;
    }
    return undefined;
  }
  const key = path[step];
  if (key === undefined) return textOf(value);
  return isObject(value) ? follow(value[key], path, step + 1) : undefined;
}

const splitPaths = perName((paths) => paths.split(' ').map((path) => path.split('.')));

/**
 * The first value at any of the paths, which are dotted and have spaces between them. A list on the
 * way stands for the first of its items that has the rest of the path.
 */
export function textAt(record: unknown, paths: string): string | undefined {
  for (const path of splitPaths(paths)) {
    const text = follow(record, path, 0);
    if (text !== undefined) return text;
  }
  return undefined;
}

/** The first time at any of the paths, in ISO 8601. One with no zone is in UTC. */
export function utcTimeAt(record: unknown, paths: string): string | undefined {
  // With a receipt before 1970, a time that has no year is out of range, and is not guessed at.
  const time = readTime(textAt(record, paths) ?? '', { timezone: 'UTC', receivedAt: -1e12 });
  return time === undefined ? undefined : new Date(time).toISOString();
}

/** The value of a JSON text that a vendor has put inside a string. */
export function embeddedJson(text: unknown): unknown {
  try {
    return typeof text === 'string' ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}
