import { limits } from '@guardianx/contracts';
import type { Switches } from '@guardianx/detection';
import { inTransaction } from '@guardianx/messaging';
import {
  ConflictException,
  Injectable,
  NotFoundException,
  type OnModuleInit,
} from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { Db, type ClientSession, type Collection } from 'mongodb';
import { Model } from 'mongoose';
import { setImmediate as giveWay } from 'node:timers/promises';
import { VersionShelf } from '../versions/version-shelf';
import { haveSameContent, haveSameLogic, switchesOf, type RuleDraft } from './rule-content';
import { editionOf, RuleRecord, storedLinksOf } from './rule.schema';

/** One change to the rule set, in progress. */
export interface RuleChange {
  session: ClientSession;
  revision: number;
}

/** A rule to save, and its record as this change has read it. */
export interface RuleWrite extends RuleDraft {
  old: RuleRecord | undefined;
}

export const ruleNotFound = () => new NotFoundException('Rule not found');

export const switchedDraft = (record: RuleRecord, switches: Partial<Switches>): RuleDraft => ({
  id: record._id,
  definition: { ...record.definition, ...switches },
  links: storedLinksOf(record),
});

function recordOf(write: RuleWrite, revision: number, savedBy: string | null): RuleRecord {
  const { id, definition, links, old } = write;
  const now = new Date();
  const common = { _id: id, v: 2, links, revision, updatedAt: now } as const;
  if (old && haveSameContent(old.definition, definition)) {
    const switched = { ...old.definition, ...switchesOf(definition) };
    const { logicRevision, createdAt } = old;
    return { ...common, definition: switched, edition: editionOf(old), logicRevision, createdAt };
  }
  return {
    ...common,
    definition,
    edition: { version: old ? editionOf(old).version + 1 : 1, savedAt: now, savedBy },
    logicRevision: old && haveSameLogic(old.definition, definition) ? old.logicRevision : revision,
    createdAt: old?.createdAt ?? now,
  };
}

/** Every change raises one counter, so one small read tells a matcher whether it is up to date. */
@Injectable()
export class RuleStore implements OnModuleInit {
  private readonly counters: Collection<{ _id: 'rules'; revision: number }>;
  /** An import writes thousands at once, so writes go through the driver. */
  private readonly documents: Collection<RuleRecord>;

  constructor(
    @InjectModel(RuleRecord.name) readonly records: Model<RuleRecord>,
    private readonly versions: VersionShelf,
    private readonly db: Db,
  ) {
    this.counters = db.collection('counters');
    this.documents = db.collection('rules');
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

  async get(id: string, change?: RuleChange): Promise<RuleRecord> {
    const record = (await this.findAll([id], change)).get(id);
    if (!record) throw ruleNotFound();
    return record;
  }

  async findAll(ids: string[], change?: RuleChange): Promise<Map<string, RuleRecord>> {
    const found = this.documents.find({ _id: { $in: ids } }, { session: change?.session });
    return new Map((await found.toArray()).map((record) => [record._id, record]));
  }

  /** Changes take turns, since each starts by writing to the counter. */
  change<T>(work: (change: RuleChange) => Promise<T>): Promise<T> {
    return inTransaction(this.db, async (session) => {
      const before = await this.counters.findOneAndUpdate(
        { _id: 'rules' },
        { $inc: { revision: 1 } },
        { session, upsert: true },
      );
      return work({ session, revision: (before?.revision ?? 0) + 1 });
    });
  }

  /** New content is a new version, and the one that it replaces is kept. */
  async save(
    { session, revision }: RuleChange,
    writes: RuleWrite[],
    savedBy: string | null,
  ): Promise<void> {
    if (writes.length === 0) return;
    const operations = [];
    const replaced = [];
    for (const write of writes) {
      const { id, old } = write;
      const record = recordOf(write, revision, savedBy);
      if (old) operations.push({ replaceOne: { filter: { _id: id }, replacement: record } });
      else operations.push({ insertOne: { document: record } });
      if (old && editionOf(old).version !== editionOf(record).version) replaced.push(old);
      // Comparing the logic of two Sigma rules parses both.
      if (old) await giveWay();
    }
    await this.versions.keep(session, replaced);
    await this.documents.bulkWrite(operations, { session, ordered: false });
  }

  async assertRoomFor(count: number): Promise<void> {
    if (count > 0 && (await this.documents.estimatedDocumentCount()) + count > limits.rules)
      throw new ConflictException(`An instance holds up to ${limits.rules} rules`);
  }

  /** Those of the ids that a rule has. */
  idsAmong({ session }: RuleChange, ids: string[]): Promise<string[]> {
    return this.documents.distinct('_id', { _id: { $in: ids } }, { session });
  }

  /** Gives how many were not switched so already. MongoDB does it, as there may be thousands. */
  async switchAll(change: RuleChange, ids: string[], switches: Partial<Switches>): Promise<number> {
    const { session, revision } = change;
    const wanted = Object.entries(switches).map(
      ([key, isOn]) => [`definition.${key}`, isOn] as const,
    );
    const differing = {
      _id: { $in: ids },
      $or: wanted.map(([path, isOn]) => ({ [path]: isOn ? { $ne: true } : true })),
    };
    // In format 1, `updatedAt` is also when the content was saved, so such a record is upgraded.
    const older = await this.documents.find({ ...differing, v: 1 }, { session }).toArray();
    await this.save(
      change,
      older.map((old) => ({ ...switchedDraft(old, switches), old })),
      null,
    );
    const { modifiedCount } = await this.documents.updateMany(
      differing,
      { $set: { ...Object.fromEntries(wanted), revision, updatedAt: new Date() } },
      { session },
    );
    return older.length + modifiedCount;
  }

  async remove({ session }: RuleChange, ids: string[]): Promise<void> {
    await this.documents.deleteMany({ _id: { $in: ids } }, { session });
    await this.versions.forget(session, ids);
  }

  /** Makes every process compile each rule again. Their logic is the same, so their state stays. */
  async touchAll(): Promise<void> {
    await this.change(({ session, revision }) =>
      this.documents.updateMany({}, { $set: { revision } }, { session }),
    );
  }
}
