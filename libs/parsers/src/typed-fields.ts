import type { Fields } from '@guardianx/contracts';
import { readIp, readPort, setEndpoint } from './address';
import { perName } from './field-names';
import { addField } from './reading';

const ecsRoots = /^(?:source|destination|client|server|host|observer|process|event)\./;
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

const readCount = (text: string) =>
  /^(?:\d{1,15}|0x[\da-f]{1,12})$/i.test(text) ? Number(text) : undefined;
const readText = (text: string) => text;

const readerOf = perName((name): ((text: string) => string | number | undefined) => {
  if (name.endsWith('.ip')) return readIp;
  if (name.endsWith('.port')) return readPort;
  return counted.test(name) ? readCount : readText;
});

const typedValue = (name: string, text: string) => readerOf(name)(text);

const isTyped = (name: string, text: string) =>
  readerOf(name) !== readText && (ecsRoots.test(name) || typedValue(name, text) !== undefined);

/** Keeps a value under the sender's own name. If that is an ECS name, it must have that type. */
export function addOwn(fields: Fields, name: string, text: string): void {
  if (name.includes('.') && isTyped(name, text)) setTyped(fields, name, text);
  // Assigning to `__proto__` would change an object's prototype, here or wherever it is copied.
  else addField(fields, name === '__proto__' ? '_proto_' : name, text);
}
