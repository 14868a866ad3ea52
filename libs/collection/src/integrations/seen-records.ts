import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import { hash } from 'node:crypto';
import { dayMs } from '../time-windows';

interface Seen {
  /** The integration's id, a slash and a digest. */
  _id: string;
  v: 1;
  expiresAt: Date;
}

interface Identified {
  identity: string;
}

const keyOf = (integrationId: string, { identity }: Identified) =>
  `${integrationId}/${hash('sha256', identity, 'base64url').slice(0, 22)}`;

/**
 * What each integration has stored. The pipeline's ledger forgets after a day, while services
 * repeat themselves for weeks, and every overlap would otherwise go through Kafka again.
 */
@Injectable()
export class SeenRecords implements OnModuleInit {
  private readonly seen: Collection<Seen>;

  constructor(db: Db) {
    this.seen = db.collection('seen-records');
  }

  async onModuleInit(): Promise<void> {
    await this.seen.createIndexes([{ key: { expiresAt: 1 }, expireAfterSeconds: 0 }]);
  }

  /** Of those that share an identity, one is given. */
  async unseen<T extends Identified>(integrationId: string, items: T[]): Promise<T[]> {
    const byKey = new Map(items.map((item) => [keyOf(integrationId, item), item]));
    if (byKey.size === 0) return [];
    for (const key of await this.seen.distinct('_id', { _id: { $in: [...byKey.keys()] } }))
      byKey.delete(key);
    return [...byKey.values()];
  }

  async remember(integrationId: string, items: Identified[], days = 10): Promise<void> {
    if (items.length === 0) return;
    const update = { $set: { v: 1 as const, expiresAt: new Date(Date.now() + days * dayMs) } };
    await this.seen.bulkWrite(
      items.map((item) => ({
        updateOne: { filter: { _id: keyOf(integrationId, item) }, update, upsert: true },
      })),
      { ordered: false },
    );
  }

  async forget(integrationId: string): Promise<void> {
    // "0" is the character after "/".
    await this.seen.deleteMany({ _id: { $gt: `${integrationId}/`, $lt: `${integrationId}0` } });
  }
}
