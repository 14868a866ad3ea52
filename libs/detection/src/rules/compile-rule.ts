import {
  repeatCountField,
  type Clause,
  type MatchedEvent,
  type Pattern,
  type RuleDefinition,
  type SecurityEvent,
} from '@guardianx/contracts';
import { evidenceOf } from '../alerts/evidence';
import { allOf, anyOf, compileCondition, type Predicate } from '../predicates/condition';
import { fieldReader } from '../predicates/field';
import type { WindowLogic } from '../windows/state';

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

/** A test, and one bit for each step that an event satisfies by passing it. */
interface StepTest {
  test: Predicate;
  steps: number;
}

/** FREQUENCY and OR have one step, which counts; SEQUENCE and AND have one for each pattern. */
function stepTestsOf({
  detectionLogic: { operator },
  requiredPatterns,
}: RuleDefinition): StepTest[] {
  if (operator === 'FREQUENCY')
    return [{ test: allOf(requiredPatterns.map(compilePattern)), steps: 1 }];
  if (operator === 'OR') return [{ test: anyOf(requiredPatterns.map(compilePattern)), steps: 1 }];

  // "Five failures, then a success" lists one pattern five times, and needs to test it only once.
  const distinct = new Map<string, StepTest>();
  requiredPatterns.forEach(({ id, ...pattern }, index) => {
    const key = JSON.stringify(pattern);
    const stepTest = distinct.get(key) ?? { test: compilePattern(pattern), steps: 0 };
    stepTest.steps |= 1 << index;
    distinct.set(key, stepTest);
  });
  return [...distinct.values()];
}

function logicOf(definition: RuleDefinition): WindowLogic {
  const { operator, threshold: asked = 1 } = definition.detectionLogic;
  const steps =
    operator === 'FREQUENCY' || operator === 'OR' ? 1 : definition.requiredPatterns.length;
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
  const stepTests = stepTestsOf(definition);
  const readers = definition.groupBy.map(fieldReader);
  return {
    id,
    definition,
    logic: logicOf(definition),
    match(event) {
      let matched = 0;
      for (const { test, steps } of stepTests) if (test(event)) matched |= steps;
      return matched;
    },
    groupOf: (event) =>
      readers.map((read) => {
        const value = read(event);
        return value === undefined ? null : String(value).slice(0, groupValueLength);
      }),
  };
}

/** What the evaluator needs of an event that is a hit for some rule. */
export function matchedEventOf(event: SecurityEvent): MatchedEvent {
  const repeats = event.fields[repeatCountField];
  return {
    time: Date.parse(event.timestamp),
    count:
      typeof repeats === 'number' && Number.isSafeInteger(repeats) && repeats > 0 ? repeats : 1,
    source: event.source,
    evidence: evidenceOf(event),
  };
}
