import type { SearchOrder } from '@guardianx/contracts';
import type { Db, Filter } from 'mongodb';
import { blocksOf, revisionIndex, timeIndex, type BlockDocument } from '../../blocks/block';
import { readRevisions, type Revisions } from '../../blocks/revisions';

/** A block as it stood when a search began. Rows that were added since lie beyond `count`. */
export interface Listing extends Pick<BlockDocument, 'count' | 'minTime' | 'maxTime'> {
  id: string;
}

/** Both ends are inclusive, in milliseconds. */
export interface TimeRange {
  from: number;
  to: number;
}

const byId = (a: Listing, b: Listing) => (a.id < b.id ? -1 : 1);
const comparers: Record<SearchOrder, (a: Listing, b: Listing) => number> = {
  newest: (a, b) => b.maxTime - a.maxTime || byId(b, a),
  oldest: (a, b) => a.minTime - b.minTime || byId(a, b),
};

/** The time range of every block. One small read tells whether it is up to date. */
export class Directory {
  private newestFirst: Listing[] = [];
  private known: Revisions | undefined;
  private catchingUp = Promise.resolve();

  constructor(private readonly db: Db) {}

  /** The blocks that overlap a range, with all that was stored before the call. */
  async list({ from, to }: TimeRange, order: SearchOrder): Promise<Listing[]> {
    const revisions = await readRevisions(this.db);
    const caughtUp = this.catchingUp.then(() => this.catchUp(revisions));
    this.catchingUp = caughtUp.catch(() => undefined);
    await caughtUp;

    const overlapping: Listing[] = [];
    for (const listing of this.newestFirst) {
      if (listing.maxTime < from) break;
      if (listing.minTime <= to) overlapping.push(listing);
    }
    return order === 'newest' ? overlapping : overlapping.reverse().sort(comparers[order]);
  }

  /** The blocks with the oldest and the newest event, as of the last `list`. */
  ends(except: WeakSet<Listing>): { oldest: Listing; newest: Listing } | undefined {
    const newest = this.newestFirst.find((listing) => !except.has(listing));
    if (!newest) return undefined;
    const oldest = this.newestFirst.reduce(
      (least, next) => (next.minTime < least.minTime && !except.has(next) ? next : least),
      newest,
    );
    return { oldest, newest };
  }

  private async catchUp(revisions: Revisions): Promise<void> {
    const { known } = this;
    if (!known || revisions.listing > known.listing) {
      const listings = await this.read({}, timeIndex);
      this.newestFirst = [...listings.values()].sort(comparers.newest);
      this.known = revisions;
      return;
    }
    for (const [partition, revision] of revisions.partitions) {
      const seen = known.partitions.get(partition) ?? 0;
      if (revision <= seen) continue;
      this.update(await this.read({ partition, revision: { $gt: seen } }, revisionIndex));
      known.partitions.set(partition, revision);
    }
  }

  private update(changed: Map<string, Listing>): void {
    const unchanged = this.newestFirst.filter(({ id }) => !changed.has(id));
    // Nearly in order already, which the sort is quick to see.
    this.newestFirst = [...changed.values(), ...unchanged].sort(comparers.newest);
  }

  /** Upwards, because a block that grows moves up either index: it may be met twice, but not missed. */
  private async read(filter: Filter<BlockDocument>, hint: object): Promise<Map<string, Listing>> {
    const projection = { count: 1, minTime: 1, maxTime: 1 };
    const cursor = blocksOf(this.db).find(filter, { projection, hint, batchSize: 5000 });
    const listings = new Map<string, Listing>();
    for await (const { _id, count, minTime, maxTime } of cursor) {
      const id = _id.toHexString();
      listings.set(id, { id, count, minTime, maxTime });
    }
    return listings;
  }
}
