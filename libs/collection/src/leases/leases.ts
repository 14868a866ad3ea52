import type { Collection, Db, Document } from 'mongodb';

export interface Lease {
  _id: string;
  v: 1;
  owner: string | null;
  leaseUntil: Date;
}

export const leaseMs = 15_000;

export const isHeld = (lease: Lease | undefined): boolean =>
  lease !== undefined && lease.leaseUntil.getTime() > Date.now();

/** Which replica runs each job. What a job keeps between its runs lies beside its lease. */
export class Leases<State extends object = object> {
  private readonly owner = crypto.randomUUID();
  private readonly leases: Collection<Lease>;

  constructor(db: Db, collection: string) {
    this.leases = db.collection(collection);
  }

  /** Renews this replica's leases, takes those that have run out, and gives the ids that it holds. */
  async claim(ids: string[]): Promise<Set<string>> {
    const { owner } = this;
    const among = { _id: { $in: ids } };
    // By MongoDB's clock, since those of the replicas may differ.
    const take = () =>
      this.leases.updateMany(
        { ...among, $or: [{ owner }, { $expr: { $lt: ['$leaseUntil', '$$NOW'] } }] },
        [{ $set: { owner, leaseUntil: { $add: ['$$NOW', leaseMs] } } }],
      );
    if ((await take()).matchedCount === ids.length) return new Set(ids);

    const known = new Set(await this.leases.distinct('_id', among));
    for (const _id of ids.filter((id) => !known.has(id))) {
      const $setOnInsert = { v: 1, owner: null, leaseUntil: new Date(0) } as const;
      await this.leases.updateOne({ _id }, { $setOnInsert }, { upsert: true });
    }
    if (known.size < ids.length) await take();
    return new Set(await this.leases.distinct('_id', { ...among, owner }));
  }

  async release(ids: string[]): Promise<void> {
    await this.leases.updateMany(
      { _id: { $in: ids }, owner: this.owner },
      { $set: { owner: null, leaseUntil: new Date(0) } },
    );
  }

  async forget(id: string): Promise<void> {
    await this.leases.deleteOne({ _id: id });
  }

  async read(ids: string[], projection?: Document): Promise<Map<string, Lease & Partial<State>>> {
    const found = this.leases.find<Lease & Partial<State>>({ _id: { $in: ids } }, { projection });
    return new Map((await found.toArray()).map((lease) => [lease._id, lease]));
  }

  /** On condition that this replica is the owner, so that a former one cannot move a cursor. */
  async write(_id: string, update: Document): Promise<void> {
    const { matchedCount } = await this.leases.updateOne({ _id, owner: this.owner }, update);
    if (matchedCount === 0) throw new Error('Another replica has taken over this source');
  }
}
