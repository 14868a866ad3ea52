import { unitsOfSymbol } from './symbols';

/** Past this, an expression is slower than the automaton. */
const mostWords = 12;

const escaped = (unit: number) => `\\u${unit.toString(16).padStart(4, '0')}`;

/**
 * For a few words, an expression that finds just the texts in which the automaton would find one.
 * V8 makes machine code of it that skips ahead, and most texts hold none of the words.
 */
export function screenOf(words: readonly string[]): RegExp | undefined {
  // Other characters share their symbols with thousands.
  if (words.length > mostWords || !words.every((word) => /^[ -@[-~]+$/.test(word)))
    return undefined;
  const classOf = (symbol: string) => `[${unitsOfSymbol(symbol).map(escaped).join('')}]`;
  return new RegExp(words.map((word) => word.replace(/./g, classOf)).join('|'));
}
