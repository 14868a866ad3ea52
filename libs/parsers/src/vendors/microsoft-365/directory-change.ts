import type { Fields } from '@guardianx/contracts';
import { set } from '../fields';
import type { Class } from '../meaning';
import type { VendorRecord } from '../reader';
import { embeddedJson, textAt } from '../values';

export function classOfChange(activity: string): Class {
  if (/^(Add|Create) (user|group|application|service principal|device)\.?$/i.test(activity)) {
    return ['iam', 'creation'];
  }
  if (/^(Hard )?Delete /i.test(activity)) return ['iam', 'deletion'];
  return ['iam', /^(Get|List|Read|View|Validate) /i.test(activity) ? 'info' : 'change'];
}

const fieldByProperty = new Map([
  ['Group.DisplayName', 'group.name'],
  ['Group.ObjectID', 'group.id'],
  ['Role.DisplayName', 'user.target.roles'],
]);

/** A change of membership names its group or role only among the properties that it modified. */
export function readMembership(fields: Fields, modified: VendorRecord[]): void {
  for (const property of modified) {
    const field = fieldByProperty.get(textAt(property, 'displayName Name') ?? '');
    if (!field) continue;
    const value = textAt(property, 'newValue NewValue oldValue OldValue');
    // Graph's values are JSON texts.
    const unquoted = value?.startsWith('"') ? embeddedJson(value) : undefined;
    set(fields, field, typeof unquoted === 'string' ? unquoted : value);
  }
}
