import type { Fields } from '@guardianx/contracts';
import { readIp, readPort, setEndpoint } from './address';

const counted = /\.(?:pid|bytes|packets|size|status_code|repeat_count)$/;
const ends = new Map(
  ['source', 'destination', 'client', 'server'].map((end) => [`${end}.ip`, end]),
);

/**
 * Sets a field from text, as the type that its ECS name promises. An address or a number that is
 * not valid is left out, except that a peer's name goes to `source.address` or its like.
 */
export function setTyped(fields: Fields, name: string, text: string): void {
  const end = ends.get(name);
  if (end) setEndpoint(fields, end, text);
  const value = end ? undefined : typedValue(name, text);
  if (value !== undefined) fields[name] = value;
}

function typedValue(name: string, text: string): string | number | undefined {
  if (name.endsWith('.ip')) return readIp(text);
  if (name.endsWith('.port')) return readPort(text);
  if (!counted.test(name)) return text;
  return /^(?:\d{1,15}|0x[\da-f]{1,12})$/i.test(text) ? Number(text) : undefined;
}
