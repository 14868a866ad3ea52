import type { Fields } from '@guardianx/contracts';
import { dotted, perName } from '../field-names';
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
export const ownerOf = perName((name) => name.slice(0, name.lastIndexOf('.')));

const baseName = (path: string) =>
  path.slice(Math.max(path.lastIndexOf('\\'), path.lastIndexOf('/')) + 1);

/** `LARCH\mira` is a domain and a name. */
function setAccount(fields: Fields, user: string, text: string): void {
  const slash = text.indexOf('\\');
  if (slash > 0) fields[dotted(user, 'domain')] = text.slice(0, slash);
  set(fields, dotted(user, 'name'), text.slice(slash + 1));
}

function setFile(fields: Fields, file: string, path: string): void {
  const name = baseName(path);
  const dot = name.lastIndexOf('.');
  fields[dotted(file, 'path')] = path;
  set(fields, dotted(file, 'name'), name);
  if (dot > 0) set(fields, dotted(file, 'extension'), name.slice(dot + 1));
}

const hashShape = /(md5|sha1|sha256|imphash)=(\w+)/g;

/** `SHA1=…,MD5=…`, as Sysmon lists them. */
function setHashes(fields: Fields, owner: string, text: string): void {
  const lowered = text.toLowerCase();
  for (let found; (found = hashShape.exec(lowered));) {
    const [, method = '', digest] = found;
    set(fields, dotted(dotted(owner, method === 'imphash' ? 'pe' : 'hash'), method), digest);
  }
}

function setExecutable(fields: Fields, process: string, path: string): void {
  fields[dotted(process, 'executable')] = path;
  set(fields, dotted(process, 'name'), baseName(path));
}

type Setter = (fields: Fields, name: string, text: string) => void;

const byEnding: Partial<Record<string, Setter>> = {
  '.account': setAccount,
  '.hashes': setHashes,
  '.executable': setExecutable,
};

const setterOf = perName((name): [setter: Setter, target: string] => {
  if (name === 'file.path') return [setFile, 'file'];
  const owner = ownerOf(name);
  const setter = byEnding[name.slice(owner.length)];
  return setter ? [setter, owner] : [setTyped, name];
});

/** Sets a field, and those that follow from it. `X.account` and `X.hashes` stand for several. */
export function setField(fields: Fields, name: string, text: string | undefined): void {
  if (text === undefined) return;
  const [setter, target] = setterOf(name);
  setter(fields, target, text);
}

/** Each field, and the paths at which a record may have it, as `textAt` takes them. */
export type FieldPaths = Record<string, string>;

export function copyFields(fields: Fields, record: unknown, table: FieldPaths): void {
  for (const name in table) setField(fields, name, textAt(record, table[name] ?? ''));
}
