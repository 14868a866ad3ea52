import type { MatchedValue, SecurityEvent } from '@guardianx/contracts';
import type { FieldReader } from '../predicates/field';
import { valuesOf, type Expression, type Term } from './expression';

const [longestName, longestValue] = [500, 2000];

/** The terms that an event satisfies on the way to a match, or undefined where it is no match. */
function reasonsFor(expression: Expression, event: SecurityEvent): Term[] | undefined {
  switch (expression.kind) {
    case 'term':
      return expression.matches(event) ? [expression] : undefined;
    case 'NOT':
      return reasonsFor(expression.part, event) ? undefined : [];
    case 'AND':
    case 'OR': {
      const reasons = expression.parts.map((part) => reasonsFor(part, event));
      const holds = expression.kind === 'AND' ? reasons.every(Boolean) : reasons.some(Boolean);
      return holds ? reasons.flatMap((terms) => terms ?? []) : undefined;
    }
  }
}

/** The values that made an event match, each once. */
export function explain(
  expression: Expression,
  event: SecurityEvent,
  reader: (name: string) => FieldReader,
): MatchedValue[] {
  const found = new Map<string, MatchedValue>();
  for (const { name, field, test } of reasonsFor(expression, event) ?? []) {
    for (const member of field.members?.(event) ?? [name]) {
      const values = valuesOf(reader(member)(event));
      const passed = test ? values.find(test) : values[0];
      if (passed === undefined || member === '' || member.length > longestName) continue;
      const value = String(passed).slice(0, longestValue);
      found.set(`${member}\n${value}`, { field: member, value });
      break;
    }
  }
  return [...found.values()];
}
