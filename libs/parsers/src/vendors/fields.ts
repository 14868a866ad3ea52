import type { Fields } from '@guardianx/contracts';
import { setTyped } from '../typed-fields';
import { textAt } from './values';

const wholeNumber = /^(?:\d{1,15}|0x[\da-f]{1,16})$/i;

/** Windows writes most numbers in hexadecimal. */
export function numberOf(text: string | undefined): number | undefined {
  const number = text !== undefined && wholeNumber.test(text) ? Number(text) : NaN;
  return Number.isSafeInteger(number) ? number : undefined;
}

export function set(fields: Fields, name: string, value: Fields[string] | undefined): void {
  if (value !== undefined && value !== '') fields[name] = value;
}

/** `process.parent` for `process.parent.pid`. */
export const ownerOf = (name: string) => name.slice(0, name.lastIndexOf('.'));

const baseName = (path: string) =>
  path.slice(Math.max(path.lastIndexOf('\\'), path.lastIndexOf('/')) + 1);

/** `LARCH\mira` is a domain and a name. */
function setAccount(fields: Fields, user: string, text: string): void {
  const slash = text.indexOf('\\');
  if (slash > 0) fields[`${user}.domain`] = text.slice(0, slash);
  set(fields, `${user}.name`, text.slice(slash + 1));
}

function setFile(fields: Fields, path: string): void {
  const name = baseName(path);
  const dot = name.lastIndexOf('.');
  fields['file.path'] = path;
  set(fields, 'file.name', name);
  if (dot > 0) set(fields, 'file.extension', name.slice(dot + 1));
}

/** `SHA1=…,MD5=…`, as Sysmon lists them. */
function setHashes(fields: Fields, owner: string, text: string): void {
  for (const [, method, digest] of text
    .toLowerCase()
    .matchAll(/(md5|sha1|sha256|imphash)=(\w+)/g)) {
    set(
      fields,
      method === 'imphash' ? `${owner}.pe.imphash` : `${owner}.hash.${method ?? ''}`,
      digest,
    );
  }
}

function setExecutable(fields: Fields, process: string, path: string): void {
  fields[`${process}.executable`] = path;
  set(fields, `${process}.name`, baseName(path));
}

/** Sets a field, and those that follow from it. `X.account` and `X.hashes` stand for several. */
export function setField(fields: Fields, name: string, text: string | undefined): void {
  if (text === undefined) return;
  if (name === 'file.path') setFile(fields, text);
  else if (name.endsWith('.account')) setAccount(fields, ownerOf(name), text);
  else if (name.endsWith('.hashes')) setHashes(fields, ownerOf(name), text);
  else if (name.endsWith('.executable')) setExecutable(fields, ownerOf(name), text);
  else setTyped(fields, name, text);
}

/** Each field, and the paths at which a record may have it, as `textAt` takes them. */
export type FieldPaths = Record<string, string>;

export function copyFields(fields: Fields, record: unknown, table: FieldPaths): void {
  for (const [name, paths] of Object.entries(table)) setField(fields, name, textAt(record, paths));
}
