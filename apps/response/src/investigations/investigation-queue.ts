import type {
  AdvisedAction,
  IncidentSummary,
  InvestigationSummary,
  Permission,
} from '@guardianx/contracts';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type ClientSession, type Collection } from 'mongodb';
import { rankOf, type Outline } from './reasoning/growth';
import type { CheckResult } from './run-checks';

export interface StoredReport {
  results: CheckResult[];
  actions: (AdvisedAction & { needs: Permission[] })[];
  tookMs: number;
}

/** One for each incident: its place in the queue, and its latest report. */
export interface InvestigationRecord {
  _id: string;
  v: 1;
  demo: boolean;
  incident: InvestigationSummary['incident'];
  rank: number;
  outline?: Outline;
  cause: InvestigationSummary['cause'];
  /** When a run that has been asked for, and has not begun, may start. */
  wantedAt?: Date;
  /** When a replica should next take it: for a wanted run, a follow-up, or as a lease runs out. */
  dueAt?: Date;
  lease?: string;
  /** Runs begun since the last that finished. */
  attempts?: number;
  runs: number;
  startedAt?: Date;
  finishedAt?: Date;
  report?: StoredReport;
  error?: string;
}

export type Claim = InvestigationRecord & { lease: string; attempts: number };

export interface Wanted {
  incident: IncidentSummary;
  at: Date;
  cause: InvestigationRecord['cause'];
  outline?: Outline;
}

export const leaseMs = 20_000;

const leaseEnd = { $add: ['$$NOW', leaseMs] };
const ifLeased = (then: unknown, otherwise: unknown) => ({
  $cond: [{ $ifNull: ['$lease', false] }, then, otherwise],
});

/** A run that is under way is followed by another. One that waits is only ever brought forward. */
function wanting({ incident, at, cause, outline }: Wanted) {
  const { id, number, title, severity, demo } = incident;
  return {
    v: 1,
    demo,
    // In a pipeline, text that starts with a dollar sign would name a field.
    incident: { $literal: { id, number, title, severity, demo } },
    ...(outline && { outline: { $literal: outline } }),
    rank: rankOf(incident),
    cause,
    runs: { $ifNull: ['$runs', 0] },
    wantedAt: { $min: ['$wantedAt', at] },
    dueAt: ifLeased('$dueAt', { $min: ['$dueAt', at] }),
  };
}

export const investigationsOf = (db: Db): Collection<InvestigationRecord> =>
  db.collection('investigations');

/** Any replica takes the most severe incident that is due, and holds it by a lease. */
@Injectable()
export class InvestigationQueue implements OnModuleInit {
  private readonly records: Collection<InvestigationRecord>;

  constructor(db: Db) {
    this.records = investigationsOf(db);
  }

  async onModuleInit(): Promise<void> {
    await this.records.createIndexes([
      { key: { rank: 1, dueAt: 1 }, partialFilterExpression: { dueAt: { $exists: true } } },
      { key: { finishedAt: -1 } },
    ]);
  }

  /** Without their reports. */
  async findAll(ids: string[]): Promise<Map<string, InvestigationRecord>> {
    const found = this.records.find({ _id: { $in: ids } }, { projection: { report: 0 } });
    return new Map((await found.toArray()).map((record) => [record._id, record]));
  }

  async add(wanted: Wanted[]): Promise<void> {
    const writes = wanted.map((it) => ({
      updateOne: { filter: { _id: it.incident.id }, update: [{ $set: wanting(it) }], upsert: true },
    }));
    if (writes.length > 0) await this.records.bulkWrite(writes);
  }

  async claim(): Promise<Claim | null> {
    const isFollowUp = { $not: [{ $ifNull: ['$wantedAt', '$lease', false] }] };
    const changes = {
      cause: { $cond: [isFollowUp, 'follow-up', '$cause'] },
      lease: crypto.randomUUID(),
      dueAt: leaseEnd,
      wantedAt: '$$REMOVE',
      startedAt: '$$NOW',
      attempts: { $add: [{ $ifNull: ['$attempts', 0] }, 1] },
    };
    return (await this.records.findOneAndUpdate(
      { dueAt: { $exists: true, $lte: new Date() } },
      [{ $set: changes }],
      { sort: { rank: 1, dueAt: 1 }, returnDocument: 'after', projection: { report: 0 } },
    )) as Claim | null;
  }

  /** False once another replica has taken it over. */
  async renew({ _id, lease }: Claim): Promise<boolean> {
    const renewal = [{ $set: { dueAt: leaseEnd } }];
    return (await this.records.updateOne({ _id, lease }, renewal)).matchedCount === 1;
  }

  /** Ends the lease, with these changes. False, and nothing changes, if the lease was lost. */
  async finish(
    { _id, lease }: Claim,
    changes: Partial<InvestigationRecord>,
    followUpAt?: Date,
    session?: ClientSession,
  ): Promise<boolean> {
    const literals = Object.entries(changes).map(([name, value]) => [name, { $literal: value }]);
    const dueAt = { $ifNull: [{ $min: ['$wantedAt', followUpAt ?? null] }, '$$REMOVE'] };
    const { matchedCount } = await this.records.updateOne(
      { _id, lease },
      [
        { $unset: ['lease', 'attempts', 'error'] },
        { $set: { ...(Object.fromEntries(literals) as object), dueAt } },
      ],
      { session },
    );
    return matchedCount === 1;
  }

  async remove(id: string): Promise<void> {
    await this.records.deleteOne({ _id: id });
  }
}
