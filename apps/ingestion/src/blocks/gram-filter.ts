import { hasBit, setBit } from './bloom-filter';

// One bit for every run of four characters in a block's texts. A text can be in the block only if
// all of its runs are, which serves words, parts of words and phrases alike. A thousand logs have
// most short runs of digits and dots, so for the sake of addresses those have a bit for every seven.

const gramLength = 4;
const numberGramLength = 7;
/** A third of the bits are set, so each run that is absent rules out two blocks in three. */
const bitsPerGram = 2.5;
const hashBits = 20;

function hashGram(gram: number): number {
  const hash = Math.imul(gram ^ (gram >>> 15), 0x85ebca6b);
  return Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35) >>> (32 - hashBits);
}

/** Kept between calls and left clear. It is many times quicker than a `Set`. */
const seen = new Uint8Array(2 ** hashBits / 8);

function note(hash: number, hashes: number[]): void {
  if (hasBit(seen, hash)) return;
  setBit(seen, hash);
  hashes.push(hash);
}

function noteGrams(text: string, hashes: number[]): void {
  // The last four characters, a byte for each, and the last seven, half a byte for each.
  let gram = 0;
  let numberGram = 0;
  let digits = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    gram = (gram << 8) | ((code ^ (code >> 8)) & 0xff);
    if (at >= gramLength - 1) note(hashGram(gram), hashes);
    numberGram = (numberGram << 4) | (code & 0xf);
    digits = code === 46 || (code >= 48 && code <= 57) ? digits + 1 : 0;
    if (digits >= numberGramLength) note(hashGram(numberGram | 0xf0000000), hashes);
  }
}

function distinctHashesOf(texts: string[]): number[] {
  const hashes: number[] = [];
  for (const text of texts) noteGrams(text, hashes);
  for (const hash of hashes) seen[hash >> 3] = 0;
  return hashes;
}

/** The texts must be in lower case. */
export function gramFilterOf(texts: string[]): Buffer {
  const hashes = distinctHashesOf(texts);
  const filter = Buffer.alloc(Math.max(32, Math.ceil((hashes.length * bitsPerGram) / 8)));
  for (const hash of hashes) setBit(filter, hash % (filter.length * 8));
  return filter;
}

/** False only when no text of the block has all of the pieces. */
export type GramProbe = (filter: Uint8Array) => boolean;

/** The pieces must be in lower case. Those under four characters rule out nothing. */
export function gramProbe(pieces: string[]): GramProbe | undefined {
  const hashes = distinctHashesOf(pieces);
  if (hashes.length === 0) return undefined;
  return (filter) => hashes.every((hash) => hasBit(filter, hash % (filter.length * 8)));
}
