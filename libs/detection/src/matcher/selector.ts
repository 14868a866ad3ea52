import type { LogSource, MatchedValue, SecurityEvent } from '@guardianx/contracts';
import type { FieldReader } from '../predicates/field';
import type { Predicate } from '../predicates/predicate';
import { fieldsOf } from '../sigma/log-sources/fields';
import { fits, kindOf, scopeOf, type Scope } from '../sigma/log-sources/kinds';
import { explain } from './explain';
import { predicateOf, type Expression, type Field } from './expression';

/** A test of one event. */
export interface Selector {
  /** The plain way, log source included. */
  matches: Predicate;
  /** A field by the rule's name for it, or by the event's. */
  reader(name: string): FieldReader;
  /** The fields that made an event match, by names that `reader` knows. */
  explain(event: SecurityEvent): MatchedValue[];
  /** The events that it sees; undefined for all. */
  scope: Scope | undefined;
  expression: Expression;
  /** `matches`, for an event that is known to be in scope. */
  detects: Predicate;
}

export function selectorOf(
  expression: Expression,
  logsource: LogSource | undefined,
  fieldOf: (name: string) => Field = fieldsOf(logsource),
): Selector {
  const scope = scopeOf(logsource);
  let compiled: Predicate | undefined;
  // The index spares most rules from ever being tested.
  const detects: Predicate = (event) => (compiled ??= predicateOf(expression))(event);
  const reader = (name: string) => fieldOf(name).read;
  return {
    matches: scope ? (event) => fits(kindOf(event), scope) && detects(event) : detects,
    reader,
    explain: (event) => explain(expression, event, reader),
    scope,
    expression,
    detects,
  };
}
