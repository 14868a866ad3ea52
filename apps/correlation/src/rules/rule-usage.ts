import type { RuleInsight } from '@guardianx/contracts';
import { pack, unpack } from '@guardianx/platform/packing';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';

/** What one rule has cost one matcher, and when events of its kind last came. */
export interface UsageTotals {
  events: number;
  nanoseconds: number;
  fedAt: number | null;
}

/** One for each run of a matcher, which rewrites it whole: thousands of rules cost one write. */
interface UsageDocument {
  _id: string;
  v: 1;
  reportedAt: Date;
  /** Packed pairs of a rule's id and its `UsageTotals`. */
  rules: Buffer;
}

type Usage = Pick<RuleInsight, 'nanosecondsPerEvent' | 'lastDataAt'>;

const keptSeconds = 30 * 24 * 3600;
/** The latest reports that are read. Older ones are of matchers that have long since stopped. */
const reportLimit = 50;

@Injectable()
export class RuleUsage implements OnModuleInit {
  private readonly documents: Collection<UsageDocument>;
  private readonly reporter = crypto.randomUUID();

  constructor(db: Db) {
    this.documents = db.collection('rule-usage');
  }

  async onModuleInit(): Promise<void> {
    await this.documents.createIndexes([
      { key: { reportedAt: 1 }, expireAfterSeconds: keptSeconds },
    ]);
  }

  async report(totals: ReadonlyMap<string, UsageTotals>): Promise<void> {
    await this.documents.replaceOne(
      { _id: this.reporter },
      { v: 1, reportedAt: new Date(), rules: pack([...totals]) },
      { upsert: true },
    );
  }

  /** A rule's cost is the latest that was reported, and its data the latest that any matcher saw. */
  async all(): Promise<Map<string, Usage>> {
    const latest = new Map<string, UsageTotals>();
    const reports = this.documents.find({}, { sort: { reportedAt: -1 }, limit: reportLimit });
    for await (const { rules } of reports) {
      for (const [id, totals] of unpack(rules) as [string, UsageTotals][]) {
        const newer = latest.get(id);
        if (!newer) latest.set(id, totals);
        else if ((totals.fedAt ?? 0) > (newer.fedAt ?? 0)) newer.fedAt = totals.fedAt;
      }
    }
    return new Map(
      [...latest].map(([id, { events, nanoseconds, fedAt }]) => [
        id,
        {
          nanosecondsPerEvent: events === 0 ? null : Math.round(nanoseconds / events),
          lastDataAt: fedAt === null ? null : new Date(fedAt).toISOString(),
        },
      ]),
    );
  }
}
