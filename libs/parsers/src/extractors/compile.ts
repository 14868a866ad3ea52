import { limits, messageOf } from '@guardianx/contracts';
import { LRUCache } from 'lru-cache';
import { RE2JS } from 're2js';

export interface Extractor {
  regex: RE2JS;
  /** The field that each named group fills. Group N is called `gN` in `regex`. */
  names: string[];
}

/** Matching costs the text's length times this, at worst. */
const largestProgram = 2000;
const fieldName = /^[A-Za-z@][\w@-]*(?:\.[\w@-]+)*$/;
/** The start of a named group, and the things in which such a start would be plain text. */
const tokens =
  /\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]?|\(\?P?<(?![=!])([^>]*)>/gs;

/** Answers the reason if the pattern cannot be used. */
function compile(pattern: string): Extractor | string {
  if (pattern.length > limits.extractorLength) {
    return `It is longer than ${limits.extractorLength} characters`;
  }
  if (/(?<!\\)\(\?<?[=!]/.test(pattern)) return 'Lookahead and lookbehind are not supported';
  // RE2 allows no dots in a group's name, and no name twice.
  const names: string[] = [];
  const renamed = pattern.replace(tokens, (token, name?: string) =>
    name === undefined ? token : `(?P<g${names.push(name) - 1}>`,
  );
  const odd = names.find((name) => !fieldName.test(name));
  if (odd !== undefined) return `"${odd}" is not a field name. Use one such as source.ip`;
  try {
    const regex = RE2JS.compile(renamed);
    if (names.length === 0) return 'It has no named group, such as (?<user.name>\\S+)';
    if (regex.programSize() > largestProgram) return 'It is too large. Use smaller repeat counts';
    return { regex, names };
  } catch (error) {
    return messageOf(error)
      .replace('error parsing regexp', 'Not a valid regular expression')
      .replace(/\(\?P<g(\d+)>/g, (_, index: string) => `(?<${names[Number(index)] ?? ''}>`);
  }
}

const compiled = new LRUCache<string, Extractor | string>({ max: 500, memoMethod: compile });

export const extractorOf = (pattern: string): Extractor | string => compiled.memo(pattern);

/** Why a pattern cannot be an extractor, or undefined when it can. */
export function extractorProblem(pattern: string): string | undefined {
  const extractor = extractorOf(pattern);
  return typeof extractor === 'string' ? extractor : undefined;
}
