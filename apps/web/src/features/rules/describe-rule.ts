import type { Clause, Condition, Pattern, Rule } from '@guardianx/contracts';
import { formatSeconds, plural } from '../../ui/format';

export function describeLogic({ detectionLogic, timeWindowSeconds }: Rule): string {
  const within = `within ${formatSeconds(timeWindowSeconds)}`;
  switch (detectionLogic.operator) {
    case 'FREQUENCY':
      return `At least ${plural(detectionLogic.threshold ?? 1, 'event')} ${within}`;
    case 'SEQUENCE':
      return `Each pattern in order ${within}`;
    case 'AND':
      return `Every pattern ${within}`;
    case 'OR':
      return 'Any pattern';
  }
}

function describeCondition({ fieldName = '*', negated, operation, value }: Condition): string {
  if (operation === 'search')
    return `${negated ? 'not ' : ''}found by the search: ${String(value)}`;
  return `${negated ? 'not ' : ''}${fieldName} ${operation} ${typeof value === 'string' ? `"${value}"` : String(value)}`;
}

const describeClause = (clause: Clause) =>
  [clause, ...(clause.and ?? [])].map(describeCondition).join('\n    and ');

export const describePattern = (pattern: Pattern): string =>
  [pattern, ...(pattern.or ?? [])].map(describeClause).join('\nor ');
