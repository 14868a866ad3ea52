import { portionsOf } from '@guardianx/contracts';
import type { Hit, HitValues, OpenAlert, Report, Wait } from '@guardianx/detection';
import { pack, unpack } from '@guardianx/platform/packing';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type ClientSession, type Collection } from 'mongodb';
import {
  GroupTable,
  identityOf,
  weightOf,
  type Group,
  type IdentityParts,
  type JournalStep,
} from './group-table';

/** A large segment is several of these. */
interface SegmentDocument {
  /** Version 1 has no values in its hits and no waits in its groups. Version 3 adds backfill and twins. */
  v: 1 | 2 | 3;
  partition: number;
  segment: number;
  groups: Buffer;
}

/** Hits are nearly all of the state, so they are kept without their keys and with small numbers. */
type StoredHit = [
  sincePrevious: number,
  age: number,
  count: number,
  steps: number,
  source: string,
  flags: number,
  evidence: string | null,
  values?: HitValues,
];
type StoredGroup = [
  identity: IdentityParts,
  receivedAt: number,
  hits: StoredHit[],
  alerts: OpenAlert[],
  waits?: Wait[] | null,
  unpaired?: Report[] | null,
];

const [countedFlag, backfillFlag] = [1, 2];

/** Far below MongoDB's 16 MiB, even for values that do not compress. */
const weightPerDocument = 50_000;

function toStored({
  identity,
  receivedAt: latest,
  state: { hits, alerts, waits, unpaired },
}: Group): StoredGroup {
  let previous = 0;
  const stored = hits.map(
    ({
      time,
      receivedAt,
      count,
      steps,
      source,
      counted,
      backfill,
      evidence,
      values,
    }): StoredHit => {
      const sincePrevious = time - previous;
      previous = time;
      const hit: StoredHit = [
        sincePrevious,
        latest - receivedAt,
        count,
        steps,
        source,
        (counted ? countedFlag : 0) | (backfill ? backfillFlag : 0),
        evidence ?? null,
      ];
      if (values) hit.push(values);
      return hit;
    },
  );
  return [
    [identity.ruleId, identity.logicRevision, identity.demoRun, identity.values],
    latest,
    stored,
    alerts,
    waits ?? null,
    unpaired ?? null,
  ];
}

function fromStored([identity, latest, stored, alerts, waits, unpaired]: StoredGroup): Group {
  let time = 0;
  const hits = stored.map(
    ([sincePrevious, age, count, steps, source, flags, evidence, values]): Hit => ({
      time: (time += sincePrevious),
      receivedAt: latest - age,
      count,
      steps,
      source,
      values,
      evidence: evidence ?? undefined,
      ...((flags & countedFlag) !== 0 && { counted: true }),
      ...((flags & backfillFlag) !== 0 && { backfill: true }),
    }),
  );
  return {
    identity: identityOf(identity),
    receivedAt: latest,
    state: { hits, alerts, waits: waits ?? undefined, unpaired: unpaired ?? undefined },
  };
}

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
      table.apply({
        segment,
        groups: (unpack(groups) as StoredGroup[]).map(fromStored),
        deleteBefore: 0,
      });
    }
    return table;
  }

  async write(
    session: ClientSession,
    partition: number,
    { segment, groups, deleteBefore }: JournalStep,
  ): Promise<void> {
    const documents = [...portionsOf(groups, weightOf, weightPerDocument)].map(
      (part) => ({ v: 3, partition, segment, groups: pack(part.map(toStored)) }) as const,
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
