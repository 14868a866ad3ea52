import { anyDash, dashes, type Wildcard } from '../predicates/wildcard';

// A pattern is a text in which Unicode's noncharacters stand for the wildcards, so that nothing in
// it is escaped and a modifier can treat it as any other text.
export const anyText = '\uFDD1';
export const anyCharacter = '\uFDD2';
export const special = /[\uFDD0-\uFDD2]/;

/** A backslash escapes `*`, `?` and itself. Before anything else it is a backslash. */
export function patternOf(written: string): string {
  if (!/[*?]|\\\\/.test(written)) return written;
  return written.replace(/\\[\\*?]|[*?]/g, (text) =>
    text === '*' ? anyText : text === '?' ? anyCharacter : text.slice(1),
  );
}

export const wildcardOf = (pattern: string): Wildcard =>
  pattern.split(anyText).map((stretch) => stretch.split(anyCharacter));

/** A dash that begins an option, and so not the one in `x-ray` or the first in `--all`. */
const optionDash = new RegExp(
  String.raw`(?<![\p{L}\p{N}_])[${dashes.join('')}](?=[\p{L}\p{N}_?${anyText}${anyCharacter}]|$)`,
  'gu',
);

export const withAnyDashes = (pattern: string): string => pattern.replace(optionDash, anyDash);

const mostSpeltDashes = 4;

/** Every spelling of a pattern's dashes, for an encoding, which needs real characters. */
export function spellingsOf(pattern: string): string[] {
  const [head = '', ...rest] = pattern.split(anyDash);
  if (rest.length > mostSpeltDashes) {
    throw new Error(`an encoded value may have up to ${mostSpeltDashes} dashes for windash`);
  }
  return rest.reduce(
    (starts, text) => starts.flatMap((start) => dashes.map((dash) => start + dash + text)),
    [head],
  );
}
