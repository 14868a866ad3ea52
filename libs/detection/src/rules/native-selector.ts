import type { Clause, Condition, LogSource, Pattern } from '@guardianx/contracts';
import { eventField, joined, termOf, type Expression } from '../matcher/expression';
import { selectorOf, type Selector } from '../matcher/selector';
import { valueHints, valueTest } from '../predicates/condition';
import { compileQuery } from '../search/compile-query';
import type { Plan } from '../search/plan';
import { fieldsOf } from '../sigma/log-sources/fields';

function expressionOfPlan(plan: Plan): Expression {
  if (plan.kind === 'NOT') return { kind: 'NOT', part: expressionOfPlan(plan.part) };
  if (plan.kind !== 'term') return joined(plan.kind, plan.parts.map(expressionOfPlan));
  const { field: name, matches, pieces } = plan;
  return { kind: 'term', name, field: eventField(name), matches, hints: () => [pieces] };
}

/** With a `logsource`, a condition may also call a field by Sigma's name for it. */
export function selectorOfPatterns(
  patterns: Pattern[],
  combine: 'all' | 'any',
  logsource?: LogSource,
): Selector {
  const fieldOf = logsource ? fieldsOf(logsource) : eventField;

  function ofCondition({ fieldName = '*', operation, value, negated }: Condition): Expression {
    const part =
      operation === 'search'
        ? expressionOfPlan(compileQuery(String(value)).plan)
        : termOf(fieldName, fieldOf(fieldName), valueTest(operation, value), () =>
            valueHints(operation, value),
          );
    return negated ? { kind: 'NOT', part } : part;
  }
  const ofClause = (clause: Clause) =>
    joined('AND', [clause, ...(clause.and ?? [])].map(ofCondition));
  const ofPattern = (pattern: Pattern) =>
    joined('OR', [pattern, ...(pattern.or ?? [])].map(ofClause));

  const expression = joined(combine === 'all' ? 'AND' : 'OR', patterns.map(ofPattern));
  return selectorOf(expression, logsource, fieldOf);
}
