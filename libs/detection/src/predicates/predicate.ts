import type { Scalar, SecurityEvent } from '@guardianx/contracts';
import { fieldReader } from './field';

export type Predicate = (event: SecurityEvent) => boolean;
export type ValueTest = (value: Scalar) => boolean;

/** A test, and texts that every value that passes it contains once it is in lower case. */
export interface HintedTest {
  test: ValueTest;
  pieces: string[];
}

/** A missing field is no match, and a list matches by any element. */
export function onField(name: string, test: ValueTest): Predicate {
  const read = fieldReader(name);
  return (event) => {
    const value = read(event);
    if (value === undefined) return false;
    return Array.isArray(value) ? value.some(test) : test(value);
  };
}

export function hasField(name: string): Predicate {
  const read = fieldReader(name);
  return (event) => read(event) !== undefined;
}

export const not =
  (predicate: Predicate): Predicate =>
  (event) =>
    !predicate(event);

export function allOf(predicates: Predicate[]): Predicate {
  const [only] = predicates;
  if (only && predicates.length === 1) return only;
  return (event) => {
    for (const predicate of predicates) if (!predicate(event)) return false;
    return true;
  };
}

export function anyOf(predicates: Predicate[]): Predicate {
  const [only] = predicates;
  if (only && predicates.length === 1) return only;
  return (event) => {
    for (const predicate of predicates) if (predicate(event)) return true;
    return false;
  };
}
