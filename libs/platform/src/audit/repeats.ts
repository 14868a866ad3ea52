import { LRUCache } from 'lru-cache';

const quietMs = 60_000;

/** Lets one of a kind through each minute, so that a stuck script cannot fill the audit trail. */
export class Repeats {
  private readonly kinds = new LRUCache<string, { at: number; held: number }>({ max: 10_000 });

  /** Gives how many were held back since the last that passed, or undefined to hold this one. */
  admit(kind: string, now: number): number | undefined {
    const last = this.kinds.get(kind);
    if (last && now - last.at < quietMs) {
      last.held++;
      return undefined;
    }
    this.kinds.set(kind, { at: now, held: 0 });
    return last?.held ?? 0;
  }
}
