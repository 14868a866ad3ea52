import type { HintedTest } from './predicate';
import { lower } from './values';

/**
 * A pattern, split at each `*` into stretches, and each stretch split at each `?` into plain texts.
 * `a?b*c` is `[['a', 'b'], ['c']]`.
 */
export type Wildcard = string[][];

/** In a pattern's texts: any of the dashes that begin a Windows option. It is no real character. */
export const anyDash = '\uFDD0';
export const dashes = ['-', '/', '–', '—', '―'];

/** Where the first match that starts at or after `from` ends, or -1. */
type Finder = (text: string, from: number) => number;

const escapeRegex = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** A capital sigma has two lower cases, chosen by what follows it, which a wildcard hides. */
const sigma = /[σς]/g;
const uncertain = new RegExp(`[σς${anyDash}]`);

function finderOf(texts: string[], isFirst: boolean, isLast: boolean, isCased: boolean): Finder {
  const [plain = ''] = texts;
  if (texts.length > 1 || uncertain.test(plain)) {
    // It has no repetition and no alternatives, so it has nothing to backtrack over.
    const source = texts
      .map(escapeRegex)
      .join('.')
      .replace(sigma, isCased ? '$&' : sigma.source)
      .replaceAll(anyDash, `[${dashes.join('')}]`);
    const regex = new RegExp(isLast ? `${source}$` : source, isFirst ? 'suy' : 'sug');
    return (text, from) => {
      regex.lastIndex = from;
      return regex.test(text) ? regex.lastIndex : -1;
    };
  }
  const { length } = plain;
  if (isFirst && isLast) return (text) => (text === plain ? length : -1);
  if (isFirst) return (text) => (text.startsWith(plain) ? length : -1);
  if (isLast) {
    return (text, from) =>
      text.length - length >= from && text.endsWith(plain) ? text.length : -1;
  }
  return (text, from) => {
    const at = text.indexOf(plain, from);
    return at < 0 ? -1 : at + length;
  };
}

/**
 * The whole value, in any letter case unless `isCased`. Each stretch takes its first place, and
 * never another.
 */
export function likeWildcard(pattern: Wildcard, isCased = false): HintedTest {
  const fold = isCased ? String : lower;
  const stretches = pattern.map((texts) => texts.map((text) => fold(text)));
  const finders = stretches.flatMap((texts, index) => {
    const isEmpty = stretches.length > 1 && texts.length === 1 && texts[0] === '';
    return isEmpty ? [] : finderOf(texts, index === 0, index === stretches.length - 1, isCased);
  });
  return {
    test(value) {
      const text = fold(value);
      let at = 0;
      for (const find of finders) if ((at = find(text, at)) < 0) return false;
      return true;
    },
    pieces: [...new Set(stretches.flat().flatMap((text) => text.split(uncertain)))].filter(Boolean),
  };
}

/** The pattern anywhere in a value. */
export const anywhere = (pattern: Wildcard): Wildcard => [[''], ...pattern, ['']];
