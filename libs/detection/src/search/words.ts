import type { Wildcard } from '../predicates/wildcard';

/** A backslash makes punctuation or a space plain text. Before a letter or a digit it stays. */
export const unescape = (text: string): string => text.replace(/\\([^\p{L}\p{N}])/gu, '$1');

/** A word with each escaped character blanked, which leaves the ones that have a meaning. */
export const withoutEscapes = (word: string): string => word.replace(/\\./gs, '__');

export const networkShape = /^(?:[\d.]+\.\d+|[\da-f]*:[\da-f:.]*)\/\d+$/i;

const drive = /^[a-z]:\\(?!\\)/i;
const share = /^\\\\[^\\]+\\[\p{L}\p{N}]/u;
const separator = /^(?:[^\\]|\\.)*?\\[\p{L}\p{N}]/su;

/** In a Windows path, `\*` is a folder's contents and `\$Recycle.Bin` a folder. */
const isPath = (word: string) =>
  drive.test(word) || share.test(word) || (/[*?]/.test(word) && separator.test(word));

const wordPart = /\\([^\p{L}\p{N}])|./gsu;
const pathPart = /\\([\s()"\\:<>])|./gsu;

/** What an unquoted word stands for. With no wildcard that is one stretch of one text. */
export function readWord(word: string): Wildcard {
  const pattern: Wildcard = [];
  let texts: string[] = [];
  let text = share.test(word) ? '\\' : '';
  for (const [typed, escaped] of word.matchAll(isPath(word) ? pathPart : wordPart)) {
    if (typed === '*' || typed === '?') {
      texts.push(text);
      text = '';
    } else text += escaped ?? typed;
    if (typed === '*') {
      pattern.push(texts);
      texts = [];
    }
  }
  return [...pattern, [...texts, text]];
}

/** The one text that a pattern stands for, or undefined where it has a wildcard. */
export function plainText(pattern: Wildcard): string | undefined {
  const texts = pattern.flat();
  return texts.length === 1 ? texts[0] : undefined;
}

/** A word without its escapes, its wildcards being read as text. */
export const textOfWord = (word: string): string =>
  readWord(word)
    .map((texts) => texts.join('?'))
    .join('*');
