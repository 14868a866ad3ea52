import { screenOf } from './screen';
import { shortestSieved, Sieve } from './sieve';
import { symbols, unitsOf } from './symbols';
import { step, trieOf, wordCell } from './trie';

/**
 * Aho-Corasick: finds which of many words a text contains, in one pass and in any letter case.
 * Outside ASCII it may find a word that is not there, but it never misses one.
 */
export class Automaton {
  private readonly symbols = symbols();
  private readonly cells: Int32Array;
  private readonly shorter: Int32Array;
  private readonly lastFoundIn: Float64Array;
  private readonly shortest: number;
  private readonly sieve: Sieve | undefined;
  private readonly screen: RegExp | undefined;
  private searches = 0;
  /** After a search, its first cells hold the indexes of the words that were found. */
  readonly found: Int32Array;

  /** `words` come from `wordOf`, and are sorted, different, short and not empty. */
  constructor(words: readonly string[]) {
    ({ cells: this.cells, shorter: this.shorter } = trieOf(words));
    this.lastFoundIn = new Float64Array(words.length);
    this.found = new Int32Array(words.length);
    this.shortest = words.reduce((least, { length }) => Math.min(least, length), 2 ** 29);
    const isSieved = words.length > 0 && this.shortest >= shortestSieved;
    this.sieve = isSieved ? new Sieve(words, this.shortest) : undefined;
    this.screen = screenOf(words);
  }

  /** How many different words the text contains. */
  search(text: string): number {
    const { length } = text;
    if (length < this.shortest || this.screen?.test(text) === false) return 0;
    const units = unitsOf(text);
    const { symbols, cells, sieve, shorter, lastFoundIn, found } = this;
    const search = ++this.searches;
    let [count, state, sievedUpTo] = [0, 0, 0];
    for (let at = 0; at < length; at++) {
      if (sieve && state === 0 && at >= sievedUpTo) {
        at = sieve.skip(units, at, length);
        if (at === length) break;
        sievedUpTo = at + sieve.stride;
      }
      state = step(cells, state, symbols[units[at] as number] as number);
      let index = cells[state + wordCell] as number;
      while (index >= 0 && lastFoundIn[index] !== search) {
        lastFoundIn[index] = search;
        found[count++] = index;
        index = shorter[index] as number;
      }
    }
    return count;
  }
}
