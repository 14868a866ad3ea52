import { deepStrictEqual } from 'node:assert';

/** An event's id and time, or a value and its count. A list of them is sorted by rank. */
export interface Hit {
  name: string;
  rank: string | number;
}

/**
 * Each side orders equal ranks in its own way, so a full list may end with other hits of its last
 * rank. In all else the two must be equal.
 */
export function assertSameHits(ours: Hit[], theirs: Hit[], limit: number, what: string): void {
  const comparable = (hits: Hit[]) => {
    const cutRank = hits[limit - 1]?.rank;
    const certain = hits.filter(({ rank }) => rank !== cutRank);
    return {
      ranks: hits.map(({ rank }) => rank),
      hits: certain.map(({ name, rank }) => `${rank} ${name}`).sort(),
    };
  };
  try {
    deepStrictEqual(comparable(ours), comparable(theirs));
  } catch (cause) {
    throw new Error(`${what}: the answers differ. ${(cause as Error).message}`, { cause });
  }
  if (ours.length === 0) throw new Error(`${what}: neither side found anything`);
}
