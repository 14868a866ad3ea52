import type { LogSource, SecurityEvent } from '@guardianx/contracts';
import { LRUCache } from 'lru-cache';
import type { Field } from '../../matcher/expression';
import type { FieldReader } from '../../predicates/field';
import { absenceOf, type Absence } from './absence';
import { queryOf, withoutDash } from './http';
import { scopeOf, type Scope } from './kinds';
import { azureReader, mappings } from './mappings';
import { firstOf, isWindows, looseReader, mapped, ownReader } from './readers';
import { windowsReader } from './windows-fields';

export interface SigmaField extends Field {
  /** For an event in which `read` finds nothing. */
  absence: (event: SecurityEvent) => Absence;
  /** Without what a mapping adds to its sense. This decides whether it is null. */
  readNarrowly: FieldReader;
}

/** Those whose fields are flat, and spelt one way. `uid` and `UID` differ in an audit record. */
const exactProducts = new Set([undefined, 'windows', 'linux', 'macos']);

/** How to look for a name in a product's records. */
function finderFor(product: string | undefined): (name: string) => FieldReader {
  if (exactProducts.has(product)) return ownReader;
  if (product === 'azure') return (name) => firstOf([azureReader(name), ownReader(name)]);
  // Rules for Google Cloud often name the envelope of one forwarder.
  return (name) => {
    const bare = product === 'gcp' ? name.replace(/^data\./, '') : name;
    return firstOf([looseReader(bare), ownReader(name)]);
  };
}

const isWeb = (scope?: Scope) => scope?.category === 'webserver' || scope?.category === 'proxy';

function readerFor(name: string, scope: Scope | undefined): FieldReader {
  const inWindows = windowsReader(name, scope?.category);
  if (!scope) {
    return firstOf([ownReader(name), (event) => (isWindows(event) ? inWindows(event) : undefined)]);
  }
  const { product, category, service } = scope;
  const find = finderFor(product);
  const keys = [`${product ?? ''}/${service ?? ''}`, category, product];
  const readers = keys.flatMap((key) => mapped(mappings.get(key) ?? {}, name, find));
  // A mapping may give a name a wider sense than a field that has it. Else such a field comes first.
  const isWider = /^cs?-uri(?:-query)?$|^Status$|^operationName$/.test(name);
  const found = firstOf(isWider ? [...readers, find(name)] : [find(name), ...readers]);
  const elsewhere = isWeb(scope) ? withoutDash(found) : found;
  return (event) => (isWindows(event) ? inWindows(event) : elsewhere(event));
}

// Thousands of rules name the same few fields.
const known = new LRUCache<string, SigmaField>({ max: 10_000 });

/** A log source's fields, by Sigma's names for them or by the event's. */
export function fieldsOf(logsource: LogSource | undefined): (name: string) => SigmaField {
  const scope = scopeOf(logsource);
  return (name) => {
    const key = JSON.stringify([scope?.key, name]);
    let field = known.get(key);
    if (!field) {
      const read = readerFor(name, scope);
      const readNarrowly = isWeb(scope) && /^cs?-uri-query$/.test(name) ? queryOf : read;
      field = { key, read, readNarrowly, absence: absenceOf(name, scope?.category) };
      known.set(key, field);
    }
    return field;
  };
}
