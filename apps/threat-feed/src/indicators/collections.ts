import type { IndicatorSeverity, IndicatorType } from '@guardianx/contracts';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';

/** One report's word on one value. */
export interface Entry {
  /** Shard, value and report, so that this one index serves look-ups and the topic too. */
  _id: string;
  v: 1;
  type: IndicatorType;
  feed: string;
  report: string;
  severity: IndicatorSeverity;
  validFrom?: number;
  validUntil?: number;
  revoked?: true;
  /** It would match ordinary traffic. */
  ignored?: true;
  addedAt: number;
  /** Counts up as entries come into force, which is how a hunt knows the new ones. */
  serial: number;
  /** It is not valid yet, and gets its serial at this time. */
  dueAt?: number;
}

export interface ReportRecord {
  _id: string;
  v: 1;
  feed: string;
  id: string;
  name: string;
  indicators: number;
}

export interface FeedRecord {
  _id: string;
  v: 1;
  name: string;
}

/** What the topic has yet to be told of. */
export interface Change {
  v: 1;
  shards: number[];
  allowList?: true;
  /** A long write holds its changes back until it ends, or until this time if it never does. */
  dueAt: number;
  writer?: string;
}

export interface Counter {
  _id: 'serial' | 'topic-end';
  value: number;
}

@Injectable()
export class IndicatorCollections implements OnModuleInit {
  readonly entries: Collection<Entry>;
  readonly reports: Collection<ReportRecord>;
  readonly feeds: Collection<FeedRecord>;
  readonly changes: Collection<Change>;
  readonly counters: Collection<Counter>;

  constructor(readonly db: Db) {
    this.entries = db.collection('indicators');
    this.reports = db.collection('indicator-reports');
    this.feeds = db.collection('indicator-feeds');
    this.changes = db.collection('indicator-changes');
    this.counters = db.collection('indicator-counters');
  }

  async onModuleInit(): Promise<void> {
    await this.entries.createIndex({ report: 1, _id: 1 });
    await this.entries.createIndexes([{ key: { dueAt: 1 }, sparse: true }]);
    await this.reports.createIndex({ feed: 1, indicators: 1 });
    await this.changes.createIndex({ dueAt: 1 });
    await this.counters.updateOne({ _id: 'serial' }, { $max: { value: 0 } }, { upsert: true });
  }
}
