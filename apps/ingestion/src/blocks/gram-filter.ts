import { hasBit, setBit } from './bloom-filter';

// One bit for every run of four characters in a block's texts. A text can be in the block only if
// all of its runs are, which serves words, parts of words and phrases alike. Runs of three would
// not do: a thousand logs have nearly every three digits.

const gramLength = 4;
/** At most a third of the bits are set, so each run that is absent rules out two blocks in three. */
const bitsPerGram = 2.5;

/** Slides the last four characters, a byte for each, on by one. */
const roll = (gram: number, code: number) => (gram << 8) | ((code ^ (code >> 8)) & 0xff);

function hashGram(gram: number): number {
  const hash = Math.imul(gram ^ (gram >>> 15), 0x85ebca6b);
  return Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35) >>> 8;
}

/** A power of two, so that a large filter can be folded into a small one. */
const bytesFor = (bits: number) => Math.min(2 ** 17, 2 ** Math.ceil(Math.log2(bits / 8 + 8)));

/** The texts must be in lower case. */
export function gramFilterOf(texts: string[]): Buffer {
  const roomy = new Uint8Array(bytesFor(texts.reduce((sum, { length }) => sum + 2 * length, 0)));
  const mask = roomy.length * 8 - 1;
  let grams = 0;
  for (const text of texts) {
    for (let at = 0, gram = 0; at < text.length; at++) {
      gram = roll(gram, text.charCodeAt(at));
      const bit = hashGram(gram) & mask;
      if (at < gramLength - 1 || hasBit(roomy, bit)) continue;
      setBit(roomy, bit);
      grams++;
    }
  }

  const filter = Buffer.alloc(Math.min(roomy.length, bytesFor(grams * bitsPerGram)));
  for (let at = 0; at < roomy.length; at++) {
    const folded = at & (filter.length - 1);
    filter[folded] = (filter[folded] ?? 0) | (roomy[at] ?? 0);
  }
  return filter;
}

/** False only when no text of the block has all of the pieces. */
export type GramProbe = (filter: Uint8Array) => boolean;

/** The pieces must be in lower case. Those under four characters rule out nothing. */
export function gramProbe(pieces: string[]): GramProbe | undefined {
  const hashes: number[] = [];
  for (const piece of pieces) {
    for (let at = 0, gram = 0; at < piece.length; at++) {
      gram = roll(gram, piece.charCodeAt(at));
      if (at >= gramLength - 1) hashes.push(hashGram(gram));
    }
  }
  if (hashes.length === 0) return undefined;
  return (filter) => hashes.every((hash) => hasBit(filter, hash & (filter.length * 8 - 1)));
}
