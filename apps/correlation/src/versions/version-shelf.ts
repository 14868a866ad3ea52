import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type ClientSession, type Collection } from 'mongodb';
import {
  editionOf,
  type Edition,
  type RuleRecord,
  type StoredDefinition,
} from '../rules/rule.schema';

export interface VersionDocument extends Edition {
  v: 1;
  ruleId: string;
  definition: StoredDefinition;
}

const versionOf = (record: RuleRecord): VersionDocument => ({
  v: 1,
  ruleId: record._id,
  ...editionOf(record),
  definition: record.definition,
});

/** The versions that a later one has replaced. The newest is the rule itself. */
@Injectable()
export class VersionShelf implements OnModuleInit {
  private readonly documents: Collection<VersionDocument>;

  constructor(db: Db) {
    this.documents = db.collection('rule-versions');
  }

  async onModuleInit(): Promise<void> {
    await this.documents.createIndexes([{ key: { ruleId: 1, version: -1 }, unique: true }]);
  }

  async keep(session: ClientSession, replaced: RuleRecord[]): Promise<void> {
    if (replaced.length > 0) await this.documents.insertMany(replaced.map(versionOf), { session });
  }

  /** Up to `count` versions of a rule, from `newest` downwards. */
  async read(record: RuleRecord, newest: number, count: number): Promise<VersionDocument[]> {
    const current = versionOf(record);
    const version = { $lte: newest, $gt: newest - count, $lt: current.version };
    const earlier = await this.documents
      .find({ ruleId: record._id, version }, { sort: { version: -1 } })
      .toArray();
    return newest === current.version ? [current, ...earlier] : earlier;
  }

  async forget(session: ClientSession, ruleIds: string[]): Promise<void> {
    await this.documents.deleteMany({ ruleId: { $in: ruleIds } }, { session });
  }
}
