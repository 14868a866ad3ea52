import type { Scalar, SecurityEvent } from '@guardianx/contracts';
import { fieldReader, type FieldReader } from '../predicates/field';
import { allOf, anyOf, not, type Predicate, type ValueTest } from '../predicates/predicate';

export interface Field {
  /** Fields with the same key read the same values, so the index reads them once. */
  key: string;
  read: FieldReader;
  /** For a field that stands for many: the names of those, the most telling first. */
  members?: (event: SecurityEvent) => string[];
}

/**
 * The ways in which a value can match, each with texts that such a value always contains, in some
 * letter case. A way with no texts promises nothing.
 */
export type Hints = string[][];
export const noHints = (): Hints => [[]];

/** A test of one field. */
export interface Term {
  kind: 'term';
  /** The rule's name for the field. */
  name: string;
  field: Field;
  matches: Predicate;
  /** Tells which of a list's values matched. */
  test?: ValueTest;
  /** Worked out on demand, as most rules never meet an event of their kind. */
  hints: () => Hints;
}

/** What native and Sigma rules both compile to. */
export type Expression =
  { kind: 'AND' | 'OR'; parts: Expression[] } | { kind: 'NOT'; part: Expression } | Term;

export const eventField = (name: string): Field => ({
  key: `event:${name}`,
  read: fieldReader(name),
});

export function joined(kind: 'AND' | 'OR', parts: Expression[]): Expression {
  const [only] = parts;
  return only && parts.length === 1 ? only : { kind, parts };
}

export const valuesOf = (value: Scalar | Scalar[] | undefined): Scalar[] =>
  value === undefined ? [] : Array.isArray(value) ? value : [value];

/** A missing field is no match, and a list matches by any element. */
export function termOf(name: string, field: Field, test: ValueTest, hints: () => Hints): Term {
  const { read } = field;
  const matches: Predicate = (event) => {
    const value = read(event);
    if (value === undefined) return false;
    return Array.isArray(value) ? value.some(test) : test(value);
  };
  return { kind: 'term', name, field, matches, test, hints };
}

export function predicateOf(expression: Expression): Predicate {
  switch (expression.kind) {
    case 'AND':
      return allOf(expression.parts.map(predicateOf));
    case 'OR':
      return anyOf(expression.parts.map(predicateOf));
    case 'NOT':
      return not(predicateOf(expression.part));
    case 'term':
      return expression.matches;
  }
}
