import type { Rule } from '@guardianx/contracts';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type ClientSession, type Collection } from 'mongodb';

/** One for each rule and partition, so that evaluators never contend for a document. */
interface ActivityDocument {
  v: 1;
  ruleId: string;
  partition: number;
  demo: boolean;
  triggerCount?: number;
  lastTriggered?: Date;
  degradedUntil?: Date;
}

export type Activity = Pick<Rule, 'triggerCount' | 'lastTriggered' | 'degraded'>;

export const noActivity: Activity = { triggerCount: 0, lastTriggered: null, degraded: false };

const remarkMs = 5000;

/** How often each rule has fired, and whether it has lately dropped state. */
@Injectable()
export class RuleActivity implements OnModuleInit {
  private readonly documents: Collection<ActivityDocument>;
  private readonly markedUntil = new Map<string, number>();

  constructor(db: Db) {
    this.documents = db.collection('rule-activity');
  }

  async onModuleInit(): Promise<void> {
    await this.documents.createIndexes([
      { key: { ruleId: 1, partition: 1, demo: 1 }, unique: true },
    ]);
  }

  async countAlerts(
    session: ClientSession,
    partition: number,
    alerts: { ruleId: string; demo: boolean }[],
  ): Promise<void> {
    const counts = new Map<string, { ruleId: string; demo: boolean; count: number }>();
    for (const { ruleId, demo } of alerts) {
      const key = `${String(demo)}/${ruleId}`;
      counts.set(key, { ruleId, demo, count: (counts.get(key)?.count ?? 0) + 1 });
    }
    if (counts.size === 0) return;
    await this.documents.bulkWrite(
      [...counts.values()].map(({ ruleId, demo, count }) => ({
        updateOne: {
          filter: { ruleId, partition, demo },
          update: { $inc: { triggerCount: count }, $set: { v: 1, lastTriggered: new Date() } },
          upsert: true,
        },
      })),
      { session },
    );
  }

  /** A rule at its cap is so at every commit, and each write would hold up the next alerts. */
  async markDegraded(partition: number, ruleId: string, until: Date): Promise<void> {
    const key = `${partition}/${ruleId}`;
    if (Math.abs(until.getTime() - (this.markedUntil.get(key) ?? 0)) < remarkMs) return;
    await this.documents.updateOne(
      { ruleId, partition, demo: false },
      { $set: { v: 1, degradedUntil: until } },
      { upsert: true },
    );
    this.markedUntil.set(key, until.getTime());
  }

  async countDegraded(): Promise<number> {
    const ruleIds = await this.documents.distinct('ruleId', { degradedUntil: { $gt: new Date() } });
    return ruleIds.length;
  }

  async of(ruleIds: string[]): Promise<Map<string, Activity>> {
    const totals = await this.documents
      .aggregate<{
        _id: string;
        triggerCount: number;
        lastTriggered: Date | null;
        degradedUntil: Date | null;
      }>([
        { $match: { ruleId: { $in: ruleIds } } },
        {
          $group: {
            _id: '$ruleId',
            triggerCount: { $sum: '$triggerCount' },
            lastTriggered: { $max: '$lastTriggered' },
            degradedUntil: { $max: '$degradedUntil' },
          },
        },
      ])
      .toArray();
    return new Map(
      totals.map(({ _id, triggerCount, lastTriggered, degradedUntil }) => [
        _id,
        {
          triggerCount,
          lastTriggered: lastTriggered?.toISOString() ?? null,
          degraded: degradedUntil !== null && degradedUntil > new Date(),
        },
      ]),
    );
  }

  async forget(filter: { ruleId: { $in: string[] } } | { demo: true }): Promise<void> {
    await this.documents.deleteMany(filter);
  }
}
