import { limits, type Fields, type Scalar } from '@guardianx/contracts';
import { dotted } from '../../field-names';
import { addField } from '../../reading';

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const longestName = 1024;
/** A name up to this long is always kept, so that filler cannot crowd out `user.name`. */
const shortName = 64;

/**
 * Turns nested objects into dotted names. The objects of an array pool their values, so
 * `{a: [{b: 1}, {b: 2}]}` gives `a.b: [1, 2]`. Answers undefined for a record nested too deeply.
 */
export function flatten(
  record: Record<string, unknown>,
  textLength: number,
): { fields: Fields; truncated: boolean } | undefined {
  const flat = { fields: {} as Fields, truncated: false };
  // Every child repeats its parent's name, so a small record could otherwise fill the memory.
  let roomForNames = 4096 + 16 * textLength;

  function add(name: string, value: Scalar, inArray: boolean): void {
    const room = Math.max(shortName, Math.min(longestName, roomForNames));
    if (name.length > room) flat.truncated = true;
    else if (inArray && !Object.hasOwn(flat.fields, name)) flat.fields[name] = [value];
    else addField(flat.fields, name, value);
  }

  function visit(name: string, value: unknown, depth: number, inArray: boolean): boolean {
    if (value === null) return true;
    if (typeof value !== 'object') {
      add(name, value as Scalar, inArray);
      return true;
    }
    if (depth > limits.nesting) return false;
    if (Array.isArray(value)) return value.every((item) => visit(name, item, depth + 1, true));
    for (const key in value) {
      const path = dotted(name, key);
      if (path.length <= longestName) roomForNames -= path.length;
      if (!visit(path, (value as typeof record)[key], depth + 1, inArray)) return false;
    }
    return true;
  }

  for (const key in record) {
    const value = record[key];
    if (key === 'message' && typeof value === 'string') continue;
    // Assigning to `__proto__` would change an object's prototype, here or wherever it is copied.
    if (!visit(key === '__proto__' ? '_proto_' : key, value, 2, false)) return undefined;
  }
  return flat;
}
