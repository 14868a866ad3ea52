import { isDuplicateKey } from '@guardianx/platform';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';

interface LedgerEntry {
  _id: string;
  v: 1;
  position: string;
  expiresAt: Date;
}

export interface Arrival {
  identity: string | undefined;
  /** Names this one delivery among all that share its identity. */
  position: string;
}

const lifetimeMs = 24 * 3600 * 1000;

/**
 * Recognises what a sender has sent twice. It records where each identity first came, and not just
 * that it came, so that our own replay of the first arrival is not taken for a repeat.
 */
@Injectable()
export class Ledger implements OnModuleInit {
  private readonly entries: Collection<LedgerEntry>;

  constructor(db: Db) {
    this.entries = db.collection('ledger');
  }

  async onModuleInit(): Promise<void> {
    await this.entries.createIndexes([{ key: { expiresAt: 1 }, expireAfterSeconds: 0 }]);
  }

  async repeatsAmong<T extends Arrival>(arrivals: T[]): Promise<Set<T>> {
    const identified = arrivals.filter(
      (arrival): arrival is T & { identity: string } => arrival.identity !== undefined,
    );
    if (identified.length === 0) return new Set();

    const first = await this.firstPositions(identified);
    return new Set(identified.filter(({ identity, position }) => first.get(identity) !== position));
  }

  /** Reading and then inserting what is new takes a sixth of the time of an upsert for each. */
  private async firstPositions(
    arrivals: { identity: string; position: string }[],
  ): Promise<Map<string, string>> {
    const known = this.entries.find({ _id: { $in: arrivals.map(({ identity }) => identity) } });
    const first = new Map((await known.toArray()).map(({ _id, position }) => [_id, position]));

    const expiresAt = new Date(Date.now() + lifetimeMs);
    const added: LedgerEntry[] = [];
    for (const { identity, position } of arrivals) {
      if (first.has(identity)) continue;
      first.set(identity, position);
      added.push({ _id: identity, v: 1, position, expiresAt });
    }
    try {
      if (added.length > 0) await this.entries.insertMany(added, { ordered: false });
      return first;
    } catch (error) {
      // Another partition has just had one of them.
      if (isDuplicateKey(error)) return this.firstPositions(arrivals);
      throw error;
    }
  }
}
