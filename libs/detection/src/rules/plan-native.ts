import type { Pattern, RuleDefinition } from '@guardianx/contracts';
import type { Selector } from '../matcher/selector';
import { absentStep, presentStep } from '../windows/absence';
import type { Absence, WindowLogic } from '../windows/logic';
import { distinctReader, textReader, type RuleInput, type RulePlan } from './compiled-rule';
import { selectorOfPatterns } from './native-selector';

const singleEventQuietSeconds = 3600;

/** A test, and one bit for each step that an event satisfies by passing it. */
interface StepTest {
  selector: Selector;
  steps: number;
  isAbsent?: boolean;
}

/** FREQUENCY and OR have one step, which counts. Otherwise a pattern is one step, or `times` of them. */
function stepTestsOf({ detectionLogic, requiredPatterns, logsource }: RuleDefinition): StepTest[] {
  const { operator } = detectionLogic;
  if (operator === 'FREQUENCY' || operator === 'OR') {
    const combine = operator === 'OR' ? 'any' : 'all';
    return [{ selector: selectorOfPatterns(requiredPatterns, combine, logsource), steps: 1 }];
  }
  const hasAbsent = requiredPatterns.some(({ absent }) => absent);
  let taken = 0;
  return requiredPatterns.map((pattern) => {
    const { times = 1, absent } = pattern;
    const selector = selectorOfPatterns([pattern], 'all', logsource);
    if (hasAbsent) return { selector, steps: absent ? absentStep : presentStep, isAbsent: absent };
    const steps = ((1 << times) - 1) << taken;
    taken += times;
    return { selector, steps };
  });
}

/** The source that a pattern names, or else one that it requires. */
function sourceOf(pattern: Pattern): string | undefined {
  const condition = [pattern, ...(pattern.and ?? [])].find(
    ({ fieldName, operation, negated }) =>
      fieldName === 'source' && operation === 'equals' && !negated,
  );
  return pattern.source ?? (condition && !pattern.or?.length ? String(condition.value) : undefined);
}

function absenceOf({ requiredPatterns, detectionLogic }: RuleDefinition): Absence | undefined {
  const pattern = requiredPatterns.find(({ absent }) => absent);
  if (!pattern) return undefined;
  const side = pattern === requiredPatterns[0] ? 'before' : 'after';
  return { looks: detectionLogic.operator === 'AND' ? 'around' : side, source: sourceOf(pattern) };
}

function logicOf(definition: RuleDefinition, stepTests: StepTest[]): WindowLogic {
  const { operator, threshold: asked = 1, distinct } = definition.detectionLogic;
  const steps = 32 - Math.clz32(stepTests.reduce((all, { steps }) => all | steps, 0));
  const threshold = operator === 'FREQUENCY' ? asked : 1;
  const isSingleEvent = steps === 1 && threshold === 1;
  const quietSeconds =
    definition.quietPeriodSeconds ??
    (isSingleEvent ? singleEventQuietSeconds : definition.timeWindowSeconds);
  const counted = distinct === undefined ? 'count' : 'distinct';
  const absence = absenceOf(definition);
  return {
    kind: steps === 1 ? counted : operator === 'SEQUENCE' ? 'sequence' : 'all',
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
    ...(absence && { absence }),
  };
}

function inputOf({ selector, steps, isAbsent }: StepTest, definition: RuleDefinition): RuleInput {
  const reader = (name: string) => selector.reader(name);
  const { distinct } = definition.detectionLogic;
  const groupReaders = definition.groupBy.map((name) => textReader(reader(name)));
  const readValue = distinct === undefined ? undefined : distinctReader(reader(distinct));
  return {
    selector,
    reader,
    isAbsent,
    contributionOf(event) {
      const value = readValue?.(event);
      if (value === null) return undefined;
      const group = groupReaders.map((read) => read(event));
      return { group, steps, values: value === undefined ? undefined : [value] };
    },
  };
}

/** A native rule, or with `selector` a single-event Sigma rule, whose outline has the same form. */
export function planNative(definition: RuleDefinition, selector?: Selector): RulePlan {
  const stepTests = selector ? [{ selector, steps: 1 }] : stepTestsOf(definition);
  return {
    logic: logicOf(definition, stepTests),
    inputs: stepTests.map((test) => inputOf(test, definition)),
  };
}
