import { messageOf, type Scalar } from '@guardianx/contracts';
import { RE2JS } from 're2js';
import { noHints, type Hints } from '../matcher/expression';
import { inNetwork } from '../predicates/address';
import type { ValueTest } from '../predicates/predicate';
import { regexHints } from '../predicates/regex-hints';
import { asNumber, lower } from '../predicates/values';
import { likeWildcard } from '../predicates/wildcard';
import type { Comparison, Treatment } from './modifiers';
import { anyText, special, wildcardOf } from './pattern';
import { asInPcre } from './pcre';
import { quoted } from './sigma-error';
import { timePartOf } from './time-parts';

/** Whether a value is any of several. */
export interface ValuesTest {
  test: ValueTest;
  hints: () => Hints;
}

const hexadecimal = /^0x[\da-f]{1,16}$/i;
export const numberOf = (value: Scalar): number | undefined =>
  typeof value === 'string' && hexadecimal.test(value) ? Number(value) : asNumber(value);

const guid = /^\{?([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\}?$/i;

/** Windows' shippers do not agree on a number's base, or on whether a GUID has braces. */
function respellingsOf(pattern: string, isWindows: boolean): string[] {
  if (!isWindows) return [];
  const bare = guid.exec(pattern)?.[1];
  if (bare) return [bare, `{${bare}}`];
  if (!hexadecimal.test(pattern) && !/^(?:0|[1-9]\d{0,19})$/.test(pattern)) return [];
  const number = BigInt(pattern);
  const digits = number.toString(16);
  return [String(number), ...[0, 8, 16].map((width) => `0x${digits.padStart(width, '0')}`)];
}

/** `007` and `1.0` equal a number in an event, which has no spelling, but not the text `7` or `1`. */
function exactNumberOf(pattern: string): number[] {
  const number = numberOf(pattern);
  return number !== undefined && Math.abs(number) <= Number.MAX_SAFE_INTEGER ? [number] : [];
}

function compilePatterns(patterns: string[], isCased: boolean, isWindows: boolean): ValueTest {
  const fold = isCased ? String : lower;
  const whole = new Set<Scalar>();
  const [starts, ends, insides]: [string[], string[], string[]] = [[], [], []];
  const others: ValueTest[] = [];
  for (const pattern of patterns) {
    const [isOpenBefore, isOpenAfter] = [pattern.startsWith(anyText), pattern.endsWith(anyText)];
    const text = fold(pattern.slice(Number(isOpenBefore), isOpenAfter ? -1 : undefined));
    if (special.test(text) || /[σς]/.test(text)) {
      others.push(likeWildcard(wildcardOf(pattern), isCased).test);
    } else if (isOpenBefore) (isOpenAfter ? insides : ends).push(text);
    else if (isOpenAfter) starts.push(text);
    else
      for (const it of [text, ...exactNumberOf(text), ...respellingsOf(text, isWindows)])
        whole.add(it);
  }
  return (value) => {
    if (typeof value === 'number' && whole.has(value)) return true;
    const text = fold(value);
    if (whole.size > 0 && whole.has(text)) return true;
    for (const end of ends) if (text.endsWith(end)) return true;
    for (const start of starts) if (text.startsWith(start)) return true;
    for (const inside of insides) if (text.includes(inside)) return true;
    for (const test of others) if (test(value)) return true;
    return false;
  };
}

export function likePatterns(patterns: string[], isCased: boolean, isWindows: boolean): ValuesTest {
  let compiled: ValueTest | undefined;
  return {
    test: (value) => (compiled ??= compilePatterns(patterns, isCased, isWindows))(value),
    hints: () =>
      patterns.flatMap((pattern) => {
        if (special.test(pattern)) return [pattern.split(special)];
        const spellings = [...exactNumberOf(pattern), ...respellingsOf(pattern, isWindows)];
        return [pattern, ...spellings].map((spelling) => [String(spelling)]);
      }),
  };
}

/** Matching takes time in proportion to the text times the size of the compiled regex. */
const [longestRegex, largestProgram] = [10_000, 2500];

function compileRegex(source: string, flags: string): RE2JS {
  try {
    if (source.length > longestRegex) throw new Error('it may have up to 10,000 characters');
    const written = flags ? `(?${flags})${source}` : source;
    const regex = RE2JS.compile(written);
    if (regex.programSize() > largestProgram)
      throw new Error('it is too large, or repeats too much');
    const meant = asInPcre(written);
    return meant === written ? regex : RE2JS.compile(meant);
  } catch (error) {
    const reason = /\(\?<?[=!]|\\[1-9]/.test(source.replace(/\\[\\(]/g, ''))
      ? 'Sigma has no look-arounds and no back-references'
      : messageOf(error).slice(0, 200);
    throw new Error(`the regex ${quoted(source)} cannot be used: ${reason}`, { cause: error });
  }
}

export function likeRegexes(sources: string[], flags: string): ValuesTest {
  const regexes = sources.map((source) => compileRegex(source, flags));
  return {
    test: (value) => regexes.some((regex) => regex.test(String(value))),
    hints: () => sources.flatMap(regexHints),
  };
}

export function inNetworks(networks: string[]): ValuesTest {
  const ways = networks.flatMap((network) => {
    const bits = network.includes('/') ? '' : network.includes(':') ? '/128' : '/32';
    const tests = inNetwork(network + bits);
    if (!tests) throw new Error(`${quoted(network)} is no network, such as 10.0.0.0/8`);
    return tests;
  });
  return {
    test: (value) => ways.some(({ test }) => test(value)),
    hints: () => ways.map(({ pieces }) => pieces),
  };
}

const comparisons: Record<Comparison | 'eq', (found: number, wanted: number) => boolean> = {
  eq: (found, wanted) => found === wanted,
  lt: (found, wanted) => found < wanted,
  lte: (found, wanted) => found <= wanted,
  gt: (found, wanted) => found > wanted,
  gte: (found, wanted) => found >= wanted,
};

export function comparedWith(texts: string[], { comparison, timePart }: Treatment): ValuesTest {
  const holds = comparisons[comparison ?? 'eq'];
  const numbers = texts.map((text) => {
    const number = numberOf(text);
    if (number === undefined) throw new Error(`${quoted(text)} is no number`);
    return number;
  });
  return {
    test(value) {
      const found = timePart ? timePartOf(value, timePart) : numberOf(value);
      return found !== undefined && numbers.some((wanted) => holds(found, wanted));
    },
    hints: noHints,
  };
}
