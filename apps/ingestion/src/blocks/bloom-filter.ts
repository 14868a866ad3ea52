import { hashText } from '@guardianx/detection';

// About one false positive in 700.
const bitsPerTerm = 14;
const probes = 7;

/** A term, hashed once for any number of filters. */
export type TermHash = readonly [start: number, stride: number];

export function hashTerm(term: string): TermHash {
  const start = hashText(term);
  return [start, hashText(term, start) | 1];
}

export function setBit(filter: Uint8Array, bit: number): void {
  filter[bit >> 3] = (filter[bit >> 3] ?? 0) | (1 << (bit & 7));
}

export const hasBit = (filter: Uint8Array, bit: number): boolean =>
  ((filter[bit >> 3] ?? 0) & (1 << (bit & 7))) !== 0;

const bitOf = (filter: Uint8Array, hash: TermHash, probe: number) =>
  ((hash[0] + Math.imul(probe, hash[1])) >>> 0) % (filter.length * 8);

export function bloomFilterOf(terms: string[]): Buffer {
  const filter = Buffer.alloc(Math.max(8, Math.ceil((terms.length * bitsPerTerm) / 8)));
  for (const term of terms) {
    const hash = hashTerm(term);
    for (let probe = 0; probe < probes; probe++) setBit(filter, bitOf(filter, hash, probe));
  }
  return filter;
}

export function mayHaveTerm(filter: Uint8Array, hash: TermHash): boolean {
  for (let probe = 0; probe < probes; probe++)
    if (!hasBit(filter, bitOf(filter, hash, probe))) return false;
  return true;
}
