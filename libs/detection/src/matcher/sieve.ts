import { symbols } from './symbols';

/** For shorter words, the sieve would look at every symbol. */
export const shortestSieved = 8;

/**
 * Skips text that holds none of some long words. It looks at a few symbols in places just close
 * enough together that the start of any word must cover one of them.
 */
export class Sieve {
  readonly stride: number;
  private readonly symbols = symbols();
  private readonly width: number;
  /** A bit for each hash, of which about one in 32 is set. */
  private readonly bits: Int32Array;
  private readonly shift: number;

  constructor(words: readonly string[], shortest: number) {
    this.width = Math.min(shortest >> 1, 6);
    this.stride = shortest - this.width + 1;
    this.shift = Math.max(Math.clz32(words.length * this.stride) - 5, 8);
    this.bits = new Int32Array(1 << (27 - this.shift));
    for (const word of words) {
      for (let at = 0; at < this.stride; at++) {
        let hash = 0;
        for (let next = at; next < at + this.width; next++) hash = mix(hash, word.charCodeAt(next));
        const bit = hash >>> this.shift;
        this.bits[bit >> 5] = (this.bits[bit >> 5] as number) | (1 << bit);
      }
    }
  }

  /** The first of the next `stride` places where a word may start, or `length` if there are none. */
  skip(units: Uint16Array, from: number, length: number): number {
    const { symbols, bits, stride, width, shift } = this;
    for (let at = from + stride - 1; at + width <= length; at += stride) {
      let hash = 0;
      for (let next = at; next < at + width; next++)
        hash = mix(hash, symbols[units[next] as number] as number);
      const bit = hash >>> shift;
      if ((bits[bit >> 5] as number) & (1 << bit)) return at - stride + 1;
    }
    return length;
  }
}

const mix = (hash: number, symbol: number) => Math.imul(hash + symbol, 0x9e3779b1);
