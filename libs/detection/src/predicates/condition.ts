import { messageOf, type Condition, type Scalar } from '@guardianx/contracts';
import { RE2JS } from 're2js';
import { compileQuery } from '../search/compile-query';
import { not, onField, type Predicate, type ValueTest } from './predicate';
import { regexHints } from './regex-hints';
import { asNumber, equalTo, lower } from './values';

/** Numbers compare as numbers, and anything else as text. The sign says which side is greater. */
function comparerTo(wanted: Scalar): (value: Scalar) => number {
  const [wantedNumber, wantedText] = [asNumber(wanted), lower(wanted)];
  return (value) => {
    const number = asNumber(value);
    if (number !== undefined && wantedNumber !== undefined) return number - wantedNumber;
    const text = lower(value);
    return Number(text > wantedText) - Number(text < wantedText);
  };
}

// RE2 takes time in proportion to the text times the regex, where backtracking can take for ever.
const compileRegex = (source: Scalar) => RE2JS.compile(String(source), RE2JS.CASE_INSENSITIVE);

/** Why a regex cannot be used, or undefined when it can. */
export function regexProblem(source: Scalar): string | undefined {
  try {
    compileRegex(source);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

export function valueTest(
  operation: Exclude<Condition['operation'], 'search'>,
  wanted: Scalar,
): ValueTest {
  const text = lower(wanted);
  switch (operation) {
    case 'equals':
      return equalTo(wanted).test;
    case 'contains':
      return (value) => lower(value).includes(text);
    case 'startsWith':
      return (value) => lower(value).startsWith(text);
    case 'endsWith':
      return (value) => lower(value).endsWith(text);
    case 'regex': {
      if (regexProblem(wanted) !== undefined) return () => false;
      const regex = compileRegex(wanted);
      return (value) => regex.test(String(value));
    }
    case 'greaterThan': {
      const compare = comparerTo(wanted);
      return (value) => compare(value) > 0;
    }
    case 'lessThan': {
      const compare = comparerTo(wanted);
      return (value) => compare(value) < 0;
    }
  }
}

/** The ways to pass `valueTest`, each with texts that such a value contains in some letter case. */
export function valueHints(operation: Condition['operation'], wanted: Scalar): string[][] {
  switch (operation) {
    case 'equals':
      return [equalTo(wanted).pieces];
    case 'contains':
    case 'startsWith':
    case 'endsWith':
      return [[lower(wanted)]];
    case 'regex':
      return regexProblem(wanted) === undefined ? regexHints(String(wanted)) : [];
    default:
      return [[]];
  }
}

/** A missing field is no match, a list matches by any element, and `negated` inverts either. */
export function compileCondition({
  fieldName = '*',
  operation,
  value,
  negated,
}: Condition): Predicate {
  const matches =
    operation === 'search'
      ? compileQuery(String(value)).matches
      : onField(fieldName, valueTest(operation, value));
  return negated ? not(matches) : matches;
}
