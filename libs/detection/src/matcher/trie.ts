// An automaton's states, as records in one array. A state is the place of its record, and the root
// is 0. Thousands of rules do not fit the processor's cache, so what counts is how few lines of it
// a text touches: each state's first child follows it directly.

/** The longest ending of the state's text that is a state too. */
const fallbackCell = 0;
/** The longest word that ends at the state, or -1. */
export const wordCell = 1;
/** How many children it has, times 128, plus the first one's symbol. */
const childrenCell = 2;
/** Then come a symbol and a state for each other child, or a row with a state for every symbol. */
const edgesCell = 3;

const symbolCount = 128;
/** In the place of the children. A row is for the busiest states: near the root, or with many children. */
const hasRow = -1;
const mostEdges = 8;

/** The state that a symbol leads to. */
export function step(cells: Int32Array, from: number, symbol: number): number {
  for (let state = from; ; state = cells[state + fallbackCell] as number) {
    const children = cells[state + childrenCell] as number;
    if (children === hasRow) return cells[state + edgesCell + symbol] as number;
    const end = state + edgesCell + 2 * ((children >> 7) - 1);
    if (children > 0 && (children & 127) === symbol) return end;
    for (let edge = state + edgesCell; edge < end; edge += 2) {
      if (cells[edge] === symbol) return cells[edge + 1] as number;
    }
  }
}

/** Adds the state for the words from `first` to `end`, which share `depth` symbols. */
function grow(cells: number[], words: readonly string[], first: number, end: number, depth = 0) {
  const state = cells.length;
  const symbolAt = (index: number) => (words[index] as string).charCodeAt(depth);
  const endsHere = words[first]?.length === depth;
  // As the words are sorted, those of one child are neighbours.
  const starts: number[] = [];
  for (let index = first + Number(endsHere); index < end; index++) {
    if (starts.length === 0 || symbolAt(index) !== symbolAt(index - 1)) starts.push(index);
  }
  const isRow = depth <= 1 || starts.length > mostEdges;
  const children = starts[0] === undefined ? 0 : (starts.length << 7) | symbolAt(starts[0]);
  cells.push(0, endsHere ? first : -1, isRow ? hasRow : children);
  for (let room = isRow ? symbolCount : 2 * (starts.length - 1); room > 0; room--) cells.push(0);

  starts.forEach((start, place) => {
    if (isRow) cells[state + edgesCell + symbolAt(start)] = cells.length;
    else if (place > 0) {
      cells[state + edgesCell + 2 * place - 2] = symbolAt(start);
      cells[state + edgesCell + 2 * place - 1] = cells.length;
    }
    grow(cells, words, start, starts[place + 1] ?? end, depth + 1);
  });
}

/** Level by level, as a state's fallback is nearer the root and must be complete before it. */
function link(cells: Int32Array, shorter: Int32Array): void {
  const queue = [0];
  for (const state of queue) {
    const back = cells[state + fallbackCell] as number;
    const [own, inherited] = [cells[state + wordCell] as number, cells[back + wordCell] as number];
    if (own >= 0) shorter[own] = inherited;
    else cells[state + wordCell] = inherited;

    const behind = (symbol: number) => (state === 0 ? 0 : step(cells, back, symbol));
    const adopt = (symbol: number, child: number) => {
      cells[child + fallbackCell] = behind(symbol);
      queue.push(child);
    };
    const [children, edges] = [cells[state + childrenCell] as number, state + edgesCell];
    if (children === hasRow) {
      cells.subarray(edges, edges + symbolCount).forEach((child, symbol, row) => {
        if (child === 0) row[symbol] = behind(symbol);
        else adopt(symbol, child);
      });
    } else if (children > 0) {
      const end = edges + 2 * ((children >> 7) - 1);
      adopt(children & 127, end);
      for (let at = edges; at < end; at += 2) adopt(cells[at] as number, cells[at + 1] as number);
    }
  }
}

/** `shorter` gives, for each word, the longest word that is an ending of it, or -1. */
export function trieOf(words: readonly string[]): { cells: Int32Array; shorter: Int32Array } {
  const grown: number[] = [];
  grow(grown, words, 0, words.length);
  const [cells, shorter] = [Int32Array.from(grown), new Int32Array(words.length)];
  link(cells, shorter);
  return { cells, shorter };
}
