import { LRUCache } from 'lru-cache';

/** Something that was read or worked out when its block had `count` rows. */
export interface Sized<T> {
  value: T;
  count: number;
  bytes: number;
}

const MiB = 1024 * 1024;

/** One search's use of a cache. */
export interface CacheVisit<T> {
  /** Gives what covers at least `count` rows. */
  get: (key: string, count: number) => T | undefined;
  set: (key: string, entry: Sized<T>) => T;
}

/**
 * A search stops adding once it has touched `share` of the cache. Otherwise one over a long range
 * would push out the newest blocks, which everyone needs, for old ones, which nobody will.
 */
export class BlockCache<T> {
  private readonly entries: LRUCache<string, Sized<T>>;

  constructor(
    mebibytes: number,
    private readonly share = 0.9,
  ) {
    this.entries = new LRUCache({
      maxSize: Math.round(mebibytes * MiB),
      sizeCalculation: ({ bytes }) => bytes + 300,
    });
  }

  visit(): CacheVisit<T> {
    let room = this.entries.maxSize * this.share;
    return {
      get: (key, count) => {
        const entry = this.entries.get(key);
        if (!entry || entry.count < count) return undefined;
        room -= entry.bytes + 300;
        return entry.value;
      },
      set: (key, entry) => {
        room -= entry.bytes + 300;
        if (room > 0) this.entries.set(key, entry);
        return entry.value;
      },
    };
  }
}
