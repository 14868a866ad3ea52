import type { Alert, MatchedValue } from '@guardianx/contracts';

export interface Offer extends MatchedValue {
  chosen: boolean;
}

/** The longest value that an alert keeps. One of this length may have been cut short. */
const longest = 2000;

/** Whole lines hold times and ports, so they seldom come again. */
const wholeLines = ['message', 'rawLog'];

/**
 * The values that an exception could be made from. The narrowest choice that can match again is
 * made already: the group, and each matched field that had one value throughout.
 */
export function offeredValues({ group, matched = [] }: Pick<Alert, 'group' | 'matched'>): Offer[] {
  const grouped = Object.entries(group).flatMap(([field, value]) =>
    value === null ? [] : [{ field, value }],
  );
  const keyOf = ({ field, value }: MatchedValue) => JSON.stringify([field, value.toLowerCase()]);
  const values = [...new Map([...grouped, ...matched].map((one) => [keyOf(one), one])).values()];

  return values
    .filter(({ value }) => value.length < longest)
    .map(({ field, value }) => ({
      field,
      value,
      chosen:
        !wholeLines.includes(field) && values.filter((one) => one.field === field).length === 1,
    }));
}
