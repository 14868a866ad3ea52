/** Each row of transitions has a cell for every symbol. */
const symbolBits = 7;
/** Text spends nearly all its time in the shallowest states, so only these get a whole row. */
const mostRows = 1024;

/** The lower case of İ is an i and this dot, so a text may have it only once it is lowered. */
const combiningDot = '\u0307';

function symbolOf(code: number): number {
  // Such a pair may be a letter, whose cases differ in the second half.
  if (code >= 0xdc00 && code <= 0xdfff) return 127;
  // By way of the capital, so that ς and σ, or ſ and s, come to the same.
  const folded = String.fromCharCode(code).toLowerCase().toUpperCase().toLowerCase().charCodeAt(0);
  // Other scripts share the places of the capitals and of most control characters.
  if (folded < 128) return folded < 32 ? 0 : folded;
  const place = folded % 53;
  return place < 26 ? 65 + place : place - 25;
}

let table: Uint8Array | undefined;
const symbols = () => (table ??= Uint8Array.from({ length: 0x10000 }, (_, code) => symbolOf(code)));

/** A text as the automaton sees it. Texts that differ only in letter case give the same. */
export function wordOf(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  const [head = ''] = text.split(combiningDot);
  const known = symbols();
  return head.replace(/[^]/g, (unit) => String.fromCharCode(known[unit.charCodeAt(0)] ?? 0));
}

/**
 * Aho-Corasick: finds which of many words a text contains, in one pass and in any letter case.
 * Outside ASCII it may find a word that is not there, but it never misses one.
 */
export class Automaton {
  private readonly symbols = symbols();
  /** States are numbered by depth, so a state's children run up to the next state's first. */
  private readonly firstChild: Int32Array;
  private readonly label: Uint8Array;
  /** The longest ending of a state's text that is a state too. */
  private readonly fallback: Int32Array;
  /** The longest word that ends at a state, or -1. */
  private readonly word: Int32Array;
  /** The longest word that is an ending of a word, or -1. */
  private readonly shorter: Int32Array;
  private readonly rows: Int32Array;
  private readonly rowCount: number;
  private readonly lastFoundIn: Float64Array;
  private readonly shortest: number;
  private searches = 0;
  /** After a search, its first cells hold the indexes of the words that were found. */
  readonly found: Int32Array;

  /** `words` come from `wordOf`, and are sorted, different and not empty. */
  constructor(words: readonly string[]) {
    const states = countStates(words);
    this.firstChild = new Int32Array(states + 1);
    this.label = new Uint8Array(states);
    this.fallback = new Int32Array(states);
    this.word = new Int32Array(states).fill(-1);
    this.shorter = new Int32Array(words.length);
    this.rowCount = Math.min(states, mostRows);
    this.rows = new Int32Array(this.rowCount << symbolBits);
    this.lastFoundIn = new Float64Array(words.length);
    this.found = new Int32Array(words.length);
    this.shortest = words.reduce((least, { length }) => Math.min(least, length), 2 ** 29);
    this.growTrie(words);
    this.link();
  }

  /** How many different words the text contains. */
  search(text: string): number {
    const { length } = text;
    if (length < this.shortest) return 0;
    const { symbols, rows, rowCount, word, shorter, lastFoundIn, found } = this;
    const search = ++this.searches;
    let count = 0;
    let state = 0;
    for (let at = 0; at < length; at++) {
      const symbol = symbols[text.charCodeAt(at)] as number;
      state =
        state < rowCount
          ? (rows[(state << symbolBits) | symbol] as number)
          : this.step(state, symbol);
      let index = word[state] as number;
      while (index >= 0 && lastFoundIn[index] !== search) {
        lastFoundIn[index] = search;
        found[count++] = index;
        index = shorter[index] as number;
      }
    }
    return count;
  }

  private step(from: number, symbol: number): number {
    const { firstChild, label } = this;
    let state = from;
    for (; state >= this.rowCount; state = this.fallback[state] as number) {
      const end = firstChild[state + 1] as number;
      for (let child = firstChild[state] as number; child < end; child++) {
        if (label[child] === symbol) return child;
      }
    }
    return this.rows[(state << symbolBits) | symbol] as number;
  }

  /** Level by level: the words that share a state are neighbours, as they are sorted. */
  private growTrie(words: readonly string[]): void {
    const stateOf = new Int32Array(words.length);
    let growing = words.map((_, index) => index);
    let states = 1;
    const childCounts = new Int32Array(this.label.length);
    for (let depth = 0; growing.length > 0; depth++) {
      let lastParent = -1;
      growing = growing.filter((index) => {
        const text = words[index] as string;
        const parent = stateOf[index] as number;
        const symbol = text.charCodeAt(depth);
        if (parent !== lastParent || symbol !== this.label[states - 1]) {
          this.label[states++] = symbol;
          childCounts[parent] = (childCounts[parent] as number) + 1;
          lastParent = parent;
        }
        stateOf[index] = states - 1;
        if (text.length === depth + 1) this.word[states - 1] = index;
        return text.length > depth + 1;
      });
    }
    let next = 1;
    childCounts.forEach((count, state) => {
      this.firstChild[state] = next;
      next += count;
    });
    this.firstChild[states] = next;
  }

  private link(): void {
    const { firstChild, label, fallback, word, rows } = this;
    for (let state = 0; state < label.length; state++) {
      const back = fallback[state] as number;
      const [own, inherited] = [word[state] as number, word[back] as number];
      if (own >= 0) this.shorter[own] = inherited;
      else word[state] = inherited;

      const hasRow = state < this.rowCount;
      if (hasRow)
        rows.copyWithin(state << symbolBits, back << symbolBits, (back + 1) << symbolBits);
      const end = firstChild[state + 1] as number;
      for (let child = firstChild[state] as number; child < end; child++) {
        const symbol = label[child] as number;
        if (state > 0) fallback[child] = this.step(back, symbol);
        if (hasRow) rows[(state << symbolBits) | symbol] = child;
      }
    }
  }
}

/** One for each different beginning of a word, the empty one included. */
function countStates(words: readonly string[]): number {
  let [states, previous] = [1, ''];
  for (const word of words) {
    let shared = 0;
    while (shared < previous.length && previous[shared] === word[shared]) shared++;
    states += word.length - shared;
    previous = word;
  }
  return states;
}
