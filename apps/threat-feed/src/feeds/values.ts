import { isObject, listOf, textAt, textOf } from '@guardianx/parsers';

/** Feeds write a flag as a boolean, a number or text. */
export const isSet = (flag: unknown): boolean => /^(?:1|true)$/i.test(textOf(flag) ?? '');

export const msOf = (time: string | undefined): number | undefined =>
  time === undefined ? undefined : Date.parse(time);

/** A list of names, each of which may also be an object that has one. */
export const namesOf = (list: unknown): string[] =>
  listOf(list).flatMap(
    (item) => (isObject(item) ? textAt(item, 'display_name name id') : textOf(item)) ?? [],
  );
