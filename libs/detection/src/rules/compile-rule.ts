import {
  repeatCountField,
  type Clause,
  type Pattern,
  type RuleDefinition,
  type SecurityEvent,
} from '@guardianx/contracts';
import { allOf, anyOf, compileCondition, type Predicate } from '../predicates/condition';
import { fieldReader } from '../predicates/field';
import type { Hit, WindowLogic } from '../windows/state';

/** The values of a rule's `groupBy` fields, in order; null for a field that the event lacks. */
export type GroupValues = (string | null)[];

export interface CompiledRule {
  id: string;
  definition: RuleDefinition;
  logic: WindowLogic;
  /** One bit for each step that the event satisfies; 0 when it is no hit. */
  match: (event: SecurityEvent) => number;
  groupOf: (event: SecurityEvent) => GroupValues;
}

const singleEventQuietSeconds = 3600;
/** Senders choose these values, and they become keys. */
const groupValueLength = 512;

const compileClause = (clause: Clause): Predicate =>
  allOf([clause, ...(clause.and ?? [])].map(compileCondition));

const compilePattern = (pattern: Pattern): Predicate =>
  anyOf([pattern, ...(pattern.or ?? [])].map(compileClause));

/** FREQUENCY and OR have one step, which counts; SEQUENCE and AND have one for each pattern. */
function stepsOf({ detectionLogic, requiredPatterns }: RuleDefinition): Predicate[] {
  const patterns = requiredPatterns.map(compilePattern);
  if (detectionLogic.operator === 'FREQUENCY') return [allOf(patterns)];
  if (detectionLogic.operator === 'OR') return [anyOf(patterns)];
  return patterns;
}

function logicOf(definition: RuleDefinition, steps: number): WindowLogic {
  const { operator, threshold: asked = 1 } = definition.detectionLogic;
  const threshold = operator === 'FREQUENCY' ? asked : 1;
  const isSingleEvent = steps === 1 && threshold === 1;
  const quietSeconds =
    definition.quietPeriodSeconds ??
    (isSingleEvent ? singleEventQuietSeconds : definition.timeWindowSeconds);
  return {
    kind: steps === 1 ? 'count' : operator === 'SEQUENCE' ? 'sequence' : 'all',
    steps,
    threshold,
    windowMs: definition.timeWindowSeconds * 1000,
    quietMs: quietSeconds * 1000,
  };
}

export function compileRule(id: string, definition: RuleDefinition): CompiledRule {
  const steps = stepsOf(definition);
  const readers = definition.groupBy.map(fieldReader);
  return {
    id,
    definition,
    logic: logicOf(definition, steps.length),
    match(event) {
      let matched = 0;
      let bit = 1;
      for (const step of steps) {
        if (step(event)) matched |= bit;
        bit <<= 1;
      }
      return matched;
    },
    groupOf: (event) =>
      readers.map((read) => {
        const value = read(event);
        return value === undefined ? null : String(value).slice(0, groupValueLength);
      }),
  };
}

export function hitOf(event: SecurityEvent, steps: number, evidence: string): Hit {
  const repeats = event.fields[repeatCountField];
  return {
    time: Date.parse(event.timestamp),
    receivedAt: Date.parse(event.receivedAt),
    count:
      typeof repeats === 'number' && Number.isSafeInteger(repeats) && repeats > 0 ? repeats : 1,
    steps,
    source: event.source,
    evidence,
  };
}
