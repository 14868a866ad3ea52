import { inTransaction } from '@guardianx/messaging';
import { Injectable } from '@nestjs/common';
import type { ClientSession } from 'mongodb';
import pLimit from 'p-limit';
import { IndicatorCollections, type Entry } from './collections';
import { saySame, shardOfId, stateOf, type Draft } from './entry';

export const portionSize = 2000;
const holdMs = 120_000;

/** Changes entries a portion at a time, each in one transaction with the note of what to publish. */
@Injectable()
export class EntryWriter {
  /** Writes share the counter of serials, and would only abort one another. */
  private readonly inTurn = pLimit(1);

  constructor(private readonly collections: IndicatorCollections) {}

  /** Runs a write of many portions, and holds their changes back so that they are published once. */
  async together<T>(work: (writer: string) => Promise<T>): Promise<T> {
    const writer = crypto.randomUUID();
    try {
      return await work(writer);
    } finally {
      await this.collections.changes.updateMany({ writer }, { $set: { dueAt: 0 } });
    }
  }

  put(drafts: Draft[], writer: string): Promise<{ added: number; changed: number }> {
    const { entries } = this.collections;
    const now = Date.now();
    const isLive = (draft: Draft | undefined) => draft && stateOf(draft, now) === 'live';
    // A report may name a value twice, once retired and once not.
    const wanted = new Map<string, Draft>();
    for (const draft of drafts) if (!isLive(wanted.get(draft._id))) wanted.set(draft._id, draft);

    return this.transact(async (session) => {
      const found = entries.find({ _id: { $in: [...wanted.keys()] } }, { session });
      const stored = new Map((await found.toArray()).map((entry) => [entry._id, entry]));
      const differing = [...wanted.values()].filter((draft) => {
        const before = stored.get(draft._id);
        return !before || !saySame(before, draft);
      });
      if (differing.length === 0) return { added: 0, changed: 0 };

      const hasArrived = (entry: Entry | undefined) => isLive(entry) && entry?.dueAt === undefined;
      const arriving = new Set(
        differing.filter((it) => isLive(it) && !hasArrived(stored.get(it._id))),
      );
      const newest = await this.takeSerials(arriving.size, session);
      const [added, changed]: [Entry[], Entry[]] = [[], []];
      for (const draft of differing) {
        const before = stored.get(draft._id);
        const serial = arriving.has(draft) ? newest : (before?.serial ?? 0);
        const dueAt = stateOf(draft, now) === 'pending' ? draft.validFrom : undefined;
        const addedAt = before?.addedAt ?? now;
        // With the spread first, V8 makes a class for each entry, which only a full collection frees.
        (before ? changed : added).push({ addedAt, serial, dueAt, ...draft });
      }
      await entries.bulkWrite(
        [
          ...added.map((document) => ({ insertOne: { document } })),
          ...changed.map((it) => ({ replaceOne: { filter: { _id: it._id }, replacement: it } })),
        ],
        { session },
      );
      await this.noteChange(differing, writer, session);
      return { added: added.length, changed: changed.length };
    });
  }

  remove(gone: { _id: string }[], writer: string): Promise<number> {
    return this.transact(async (session) => {
      const among = { _id: { $in: gone.map(({ _id }) => _id) } };
      const { deletedCount } = await this.collections.entries.deleteMany(among, { session });
      await this.noteChange(gone, writer, session);
      return deletedCount;
    });
  }

  /** Numbers some of the entries that have become valid, so that they are hunted like new ones. */
  async admitDue(): Promise<void> {
    const { entries } = this.collections;
    const isDue = { dueAt: { $lte: Date.now() } };
    const due = await entries.find(isDue, { limit: portionSize, projection: { _id: 1 } }).toArray();
    if (due.length === 0) return;
    await this.together((writer) =>
      this.transact(async (session) => {
        const serial = await this.takeSerials(due.length, session);
        await entries.updateMany(
          { _id: { $in: due.map(({ _id }) => _id) }, ...isDue },
          { $set: { serial }, $unset: { dueAt: true } },
          { session },
        );
        await this.noteChange(due, writer, session);
      }),
    );
  }

  private transact<T>(work: (session: ClientSession) => Promise<T>): Promise<T> {
    return this.inTurn(() => inTransaction(this.collections.db, work));
  }

  private async takeSerials(count: number, session: ClientSession): Promise<number> {
    const counter = await this.collections.counters.findOneAndUpdate(
      { _id: 'serial' },
      { $inc: { value: count } },
      { session, returnDocument: 'after' },
    );
    return counter?.value ?? 0;
  }

  private async noteChange(entries: { _id: string }[], writer: string, session: ClientSession) {
    const shards = [...new Set(entries.map(({ _id }) => shardOfId(_id)))];
    const dueAt = Date.now() + holdMs;
    await this.collections.changes.insertOne({ v: 1, shards, writer, dueAt }, { session });
  }
}
