import type { Predicate } from '../predicates/predicate';

/** A test of one field. It never matches an event that lacks the field. */
export interface Term {
  kind: 'term';
  field: string;
  matches: Predicate;
  /** Set where a match needs a value that equals this one, in any letter case or as a number. */
  equals?: string;
  /** Texts, in lower case, that the lower-cased text of a matching value always contains. */
  pieces: string[];
}

/** A query as a tree of tests, with what a store needs to skip the events that cannot match. */
export type Plan = { kind: 'AND' | 'OR'; parts: Plan[] } | { kind: 'NOT'; part: Plan } | Term;
