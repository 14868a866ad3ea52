import { Injectable } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import type { Collector } from '../sources/source-record';

/** What a collector keeps between its runs. `_id` is its source's. */
interface StateRecord {
  _id: string;
  v: 1;
  owner: string | null;
  leaseUntil: Date;
  /** The revision of the source that `problem` is about. */
  revision?: number;
  problem?: string | null;
  lastPoll?: Date;
  /** The URL that `cursor` belongs to. */
  url?: string;
  /** JSON. */
  cursor?: string;
}

export interface Health {
  problem: string | undefined;
  lastPoll: Date | undefined;
}

export const notYetConnected = 'It has not connected yet';
export const leaseMs = 15_000;

/** Leases, cursors and health. Every write but a claim is on condition that this replica is the owner. */
@Injectable()
export class CollectorStates {
  private readonly owner = crypto.randomUUID();
  private readonly states: Collection<StateRecord>;

  constructor(db: Db) {
    this.states = db.collection('collectors');
  }

  /** Renews this replica's leases, takes those that have run out, and gives the ids that it holds. */
  async claim(ids: string[]): Promise<Set<string>> {
    const { owner } = this;
    const among = { _id: { $in: ids } };
    const known = new Set(await this.states.distinct('_id', among));
    for (const _id of ids.filter((id) => !known.has(id))) {
      const $setOnInsert = { v: 1, owner: null, leaseUntil: new Date(0) } as const;
      await this.states.updateOne({ _id }, { $setOnInsert }, { upsert: true });
    }
    // By MongoDB's clock, since those of the replicas may differ.
    await this.states.updateMany(
      { ...among, $or: [{ owner }, { $expr: { $lt: ['$leaseUntil', '$$NOW'] } }] },
      [{ $set: { owner, leaseUntil: { $add: ['$$NOW', leaseMs] } } }],
    );
    return new Set(await this.states.distinct('_id', { ...among, owner }));
  }

  async release(ids: string[]): Promise<void> {
    await this.states.updateMany(
      { _id: { $in: ids }, owner: this.owner },
      { $set: { owner: null, leaseUntil: new Date(0) } },
    );
  }

  async forget(id: string): Promise<void> {
    await this.states.deleteOne({ _id: id });
  }

  async cursorOf(id: string): Promise<{ url: string | undefined; cursor: object }> {
    const state = await this.states.findOne({ _id: id });
    return { url: state?.url, cursor: JSON.parse(state?.cursor ?? '{}') as object };
  }

  saveCursor(source: Collector, cursor: object): Promise<void> {
    return this.write(source, { url: source.settings.url, cursor: JSON.stringify(cursor) });
  }

  report(source: Collector, problem: string | null): Promise<void> {
    const lastPoll = source.settings.polling ? new Date() : undefined;
    return this.write(source, { revision: source.revision, problem, lastPoll });
  }

  async healthOf(sources: Collector[]): Promise<(source: Collector) => Health> {
    const states = await this.states
      .find({ _id: { $in: sources.map(({ _id }) => _id) } }, { projection: { cursor: 0 } })
      .toArray();
    const byId = new Map(states.map((state) => [state._id, state]));
    return ({ _id, revision }) => {
      const state = byId.get(_id);
      const isCurrent = state?.revision === revision && state.leaseUntil.getTime() > Date.now();
      return {
        problem: isCurrent ? (state.problem ?? undefined) : notYetConnected,
        lastPoll: state?.lastPoll,
      };
    };
  }

  private async write({ _id }: Collector, $set: Partial<StateRecord>): Promise<void> {
    const { matchedCount } = await this.states.updateOne({ _id, owner: this.owner }, { $set });
    if (matchedCount === 0) throw new Error('Another replica has taken over this source');
  }
}
