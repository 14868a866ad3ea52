import {
  repeatCountField,
  type Clause,
  type Pattern,
  type RuleDefinition,
  type SecurityEvent,
} from '@guardianx/contracts';
import { compileCondition } from '../predicates/condition';
import { fieldReader } from '../predicates/field';
import { allOf, anyOf, type Predicate } from '../predicates/predicate';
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

/** A test, and one bit for each step that an event satisfies by passing it. */
interface StepTest {
  test: Predicate;
  steps: number;
}

/** FREQUENCY and OR have one step, which counts. Otherwise a pattern is one step, or `times` of them. */
function stepTestsOf({
  detectionLogic: { operator },
  requiredPatterns,
}: RuleDefinition): StepTest[] {
  if (operator === 'FREQUENCY' || operator === 'OR') {
    const combine = operator === 'OR' ? anyOf : allOf;
    return [{ test: combine(requiredPatterns.map(compilePattern)), steps: 1 }];
  }
  let taken = 0;
  return requiredPatterns.map((pattern) => {
    const { times = 1 } = pattern;
    const steps = ((1 << times) - 1) << taken;
    taken += times;
    return { test: compilePattern(pattern), steps };
  });
}

function logicOf(definition: RuleDefinition, stepTests: StepTest[]): WindowLogic {
  const { operator, threshold: asked = 1 } = definition.detectionLogic;
  const steps = 32 - Math.clz32(stepTests.at(-1)?.steps ?? 1);
  const threshold = operator === 'FREQUENCY' ? asked : 1;
  const isSingleEvent = steps === 1 && threshold === 1;
  const quietSeconds =
    definition.quietPeriodSeconds ??
    (isSingleEvent ? singleEventQuietSeconds : definition.timeWindowSeconds);
  return {
    kind: steps === 1 ? 'count' : operator === 'SEQUENCE' ? 'sequence' : 'all',
    steps,
    sameTimeSteps: stepTests.reduce(
      // `steps & (steps - 1)` is a pattern's steps without its first.
      (all, { steps }, index) =>
        all | (definition.requiredPatterns[index]?.allowSameTime ? steps : steps & (steps - 1)),
      0,
    ),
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
    logic: logicOf(definition, stepTests),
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

/** The part of a hit that is the same for every rule that the event matches. */
export function occurrenceOf(event: SecurityEvent): Pick<Hit, 'time' | 'count' | 'source'> {
  const repeats = event.fields[repeatCountField];
  return {
    time: Date.parse(event.timestamp),
    count:
      typeof repeats === 'number' && Number.isSafeInteger(repeats) && repeats > 0 ? repeats : 1,
    source: event.source,
  };
}
