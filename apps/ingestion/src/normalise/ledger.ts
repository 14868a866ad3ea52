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

    const expiresAt = new Date(Date.now() + lifetimeMs);
    const { upsertedCount } = await this.entries.bulkWrite(
      identified.map(({ identity, position }) => ({
        updateOne: {
          filter: { _id: identity },
          update: { $setOnInsert: { v: 1, position, expiresAt } },
          upsert: true,
        },
      })),
    );
    if (upsertedCount === identified.length) return new Set();

    const entries = await this.entries
      .find({ _id: { $in: identified.map(({ identity }) => identity) } })
      .toArray();
    const first = new Map(entries.map(({ _id, position }) => [_id, position]));
    return new Set(
      identified.filter(({ identity, position }) => (first.get(identity) ?? position) !== position),
    );
  }
}
