import { inTransaction } from '@guardianx/messaging';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { Db, type ClientSession, type Collection } from 'mongodb';
import { Model } from 'mongoose';
import { RuleRecord, type StoredDefinition } from './rule.schema';

/** One change to the rule set, in progress. */
export interface RuleChange {
  session: ClientSession;
  find: (id: string) => Promise<RuleRecord | null>;
  save: (id: string, definition: StoredDefinition) => Promise<RuleRecord>;
  remove: (id: string) => Promise<boolean>;
}

/** All that decides which events are hits and when they alert. A new name or severity does not. */
function logicOf({
  requiredPatterns,
  detectionLogic,
  groupBy,
  quietPeriodSeconds,
}: StoredDefinition): string {
  const patterns = requiredPatterns.map(({ id, ...pattern }) => pattern);
  return JSON.stringify([patterns, detectionLogic, groupBy, quietPeriodSeconds]);
}

/** Every change raises one counter, so one small read tells a matcher whether it is up to date. */
@Injectable()
export class RuleStore implements OnModuleInit {
  private readonly counters: Collection<{ _id: 'rules'; revision: number }>;

  constructor(
    @InjectModel(RuleRecord.name) readonly records: Model<RuleRecord>,
    private readonly db: Db,
  ) {
    this.counters = db.collection('counters');
  }

  async onModuleInit(): Promise<void> {
    await this.records.init();
    await this.counters.updateOne(
      { _id: 'rules' },
      { $setOnInsert: { revision: 0 } },
      { upsert: true },
    );
  }

  async revision(): Promise<number> {
    return (await this.counters.findOne({ _id: 'rules' }))?.revision ?? 0;
  }

  /** Changes take turns, since each starts by writing to the counter. */
  change<T>(work: (change: RuleChange) => Promise<T>): Promise<T> {
    return inTransaction(this.db, async (session) => {
      const before = await this.counters.findOneAndUpdate(
        { _id: 'rules' },
        { $inc: { revision: 1 } },
        { session, upsert: true },
      );
      const revision = (before?.revision ?? 0) + 1;
      const find = (id: string) => this.records.findById(id).session(session).lean().exec();
      return work({
        session,
        find,
        save: async (id, definition) => {
          const old = await find(id);
          const logicRevision =
            old && logicOf(old.definition) === logicOf(definition) ? old.logicRevision : revision;
          return this.records
            .findByIdAndUpdate(
              id,
              { definition, revision, logicRevision },
              { session, upsert: true, returnDocument: 'after' },
            )
            .lean();
        },
        remove: async (id) =>
          (await this.records.deleteOne({ _id: id }, { session })).deletedCount > 0,
      });
    });
  }
}
