import { messageOf, type Condition, type Scalar, type SecurityEvent } from '@guardianx/contracts';
import { RE2JS } from 're2js';
import { fieldReader } from './field';

export type Predicate = (event: SecurityEvent) => boolean;
type ValueTest = (value: Scalar) => boolean;

// Conditions run one after another on the same message, so the last result is usually the next.
let lastText = '';
let lastLowered = '';

function lower(value: Scalar): string {
  const text = String(value);
  if (text.length < 24) return text.toLowerCase();
  if (text !== lastText) [lastText, lastLowered] = [text, text.toLowerCase()];
  return lastLowered;
}

const decimal = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

function asNumber(value: Scalar): number | undefined {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && decimal.test(value) ? Number(value) : undefined;
}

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

function valueTest({ operation, value: wanted }: Condition): ValueTest {
  const text = lower(wanted);
  switch (operation) {
    case 'equals': {
      const number = asNumber(wanted);
      return (value) => {
        if (typeof value === 'number') return value === number;
        // Lowering never shortens a text, and most values are told apart without it.
        return value === text || (String(value).length <= text.length && lower(value) === text);
      };
    }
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

/** A missing field is no match, a list matches by any element, and `negated` inverts either. */
export function compileCondition(condition: Condition): Predicate {
  const read = fieldReader(condition.fieldName);
  const test = valueTest(condition);
  const negated = condition.negated ?? false;
  return (event) => {
    const value = read(event);
    if (value === undefined) return negated;
    return (Array.isArray(value) ? value.some(test) : test(value)) !== negated;
  };
}

export function allOf(predicates: Predicate[]): Predicate {
  const [only] = predicates;
  if (only && predicates.length === 1) return only;
  return (event) => {
    for (const predicate of predicates) if (!predicate(event)) return false;
    return true;
  };
}

export function anyOf(predicates: Predicate[]): Predicate {
  const [only] = predicates;
  if (only && predicates.length === 1) return only;
  return (event) => {
    for (const predicate of predicates) if (predicate(event)) return true;
    return false;
  };
}
