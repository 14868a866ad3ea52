import { portionsOf } from '@guardianx/contracts';
import { pack, unpack } from '@guardianx/platform/packing';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type ClientSession, type Collection } from 'mongodb';
import { GroupTable, weightOf, type Group, type JournalStep } from './group-table';
import { replay, toStored, type StoredGroup } from './stored-group';

/** A large segment is several of these. */
interface SegmentDocument {
  /** Version 1 has no values in its hits and no waits in its groups. Version 3 adds backfill and twins, and 4 edits. */
  v: 1 | 2 | 3 | 4;
  partition: number;
  segment: number;
  groups: Buffer;
}

/** Far below MongoDB's 16 MiB, even for values that do not compress. */
const weightPerDocument = 50_000;

/** Keeps a `GroupTable` in MongoDB. */
@Injectable()
export class StateJournal implements OnModuleInit {
  private readonly segments: Collection<SegmentDocument>;

  constructor(db: Db) {
    this.segments = db.collection('rule-state');
  }

  async onModuleInit(): Promise<void> {
    await this.segments.createIndex({ partition: 1, segment: 1 });
  }

  async load(partition: number): Promise<GroupTable> {
    const table = new GroupTable();
    for await (const { segment, groups } of this.segments.find(
      { partition },
      { sort: { segment: 1 } },
    )) {
      replay(table, segment, unpack(groups) as StoredGroup[]);
    }
    return table;
  }

  async write(
    session: ClientSession,
    partition: number,
    { segment, groups, edits, deleteBefore }: JournalStep,
  ): Promise<void> {
    const weight = (group: Group) => weightOf(group, edits.get(group));
    const stored = (group: Group) => toStored(group, edits.get(group));
    const documents = [...portionsOf(groups, weight, weightPerDocument)].map(
      (part) => ({ v: 4, partition, segment, groups: pack(part.map(stored)) }) as const,
    );
    await this.segments.bulkWrite(
      [
        ...documents.map((document) => ({ insertOne: { document } })),
        { deleteMany: { filter: { partition, segment: { $lt: deleteBefore } } } },
      ],
      { session },
    );
  }
}
