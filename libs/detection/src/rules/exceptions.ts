import { fieldValueSchema, type MatchedValue, type RuleException } from '@guardianx/contracts';
import { allOf, anyOf, type Predicate } from '../predicates/predicate';
import { groupValueLength, type RuleInput } from './compiled-rule';

/** An alert shows long values cut at one of these lengths, and an exception is made from those. */
const cutLengths = [groupValueLength, fieldValueSchema.shape.value.maxLength];

function holds({ field, value }: MatchedValue, { reader }: RuleInput): Predicate {
  const read = reader(field);
  const wanted = value.toLowerCase();
  const compared = cutLengths.includes(value.length) ? value.length : undefined;
  const isSame = (held: unknown) => String(held).slice(0, compared).toLowerCase() === wanted;
  return (event) => {
    const held = read(event);
    return held !== undefined && (isSame(held) || (Array.isArray(held) && held.some(isSame)));
  };
}

/** Receipt decides whether an exception had expired, so a replay or a backlog gives the same result. */
export function exceptionTest(exceptions: RuleException[], input: RuleInput): Predicate {
  // Ignoring the event whose lack a rule looks for would make an alert, not spare one.
  if (input.isAbsent) return () => false;
  return anyOf(
    exceptions.map(({ conditions, expiresAt }) => {
      const end = new Date(expiresAt).toISOString();
      const isInTime: Predicate = ({ receivedAt }) => receivedAt < end;
      return allOf([isInTime, ...conditions.map((condition) => holds(condition, input))]);
    }),
  );
}
