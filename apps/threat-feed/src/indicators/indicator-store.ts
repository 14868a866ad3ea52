import type { ListedIndicator, Paging } from '@guardianx/contracts';
import { shardCount } from '@guardianx/detection';
import { pageWindow } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { findPage, inAnyOf } from '../feeds/feed-records';
import { IndicatorCollections } from './collections';
import { describeEntry, draftsOf, reportKeyOf } from './entry';
import { EntryWriter, portionSize } from './entry-writer';
import { inPortions } from './in-portions';
import type { Feed, Report } from './report';
import { SeenTexts } from './seen-texts';

export interface Replaced {
  added: number;
  changed: number;
  removed: number;
}

export interface FeedCounts {
  reports: number;
  /** In any state. A value counts once for each report that has it. */
  indicators: number;
}

/** Where feeds keep their indicators. Every write may be repeated, and a repeat ends one that was cut off. */
@Injectable()
export class IndicatorStore {
  constructor(
    private readonly collections: IndicatorCollections,
    private readonly writer: EntryWriter,
  ) {}

  /** Each report's indicators replace those that it had. The feed's other reports stay. */
  async replace(feed: Feed, reports: Report[]): Promise<Replaced> {
    await this.nameFeed(feed);
    if (reports.length === 0) return { added: 0, changed: 0, removed: 0 };
    const keys = await this.nameReports(feed.id, reports);
    const filled = await this.collections.entries.distinct('report', { report: { $in: keys } });

    return this.writer.together(async (writer) => {
      const seen = new SeenTexts();
      let [added, changed] = [0, 0];
      for await (const drafts of inPortions(draftsOf(feed.id, reports), portionSize)) {
        if (filled.length > 0) for (const { _id } of drafts) seen.add(_id);
        const written = await this.writer.put(drafts, writer);
        added += written.added;
        changed += written.changed;
      }
      const removed = await this.sweep(filled, writer, (id) => seen.has(id));
      await this.recount(keys);
      return { added, changed, removed };
    });
  }

  /** Forgets reports and their indicators. */
  async withdraw(feedId: string, reportIds: string[]): Promise<void> {
    await this.forget(reportIds.map((id) => reportKeyOf(feedId, id)));
  }

  async removeFeed(feedId: string): Promise<void> {
    const { reports, feeds } = this.collections;
    await this.forget(reports.find({ feed: feedId }).map(({ _id }) => _id));
    await feeds.deleteOne({ _id: feedId });
  }

  /** A page of a report's indicators, in an order that is steady and means nothing. */
  async ofReport(
    feedId: string,
    reportId: string,
    paging: Paging,
  ): Promise<{ indicators: ListedIndicator[]; total: number }> {
    const { entries, reports } = this.collections;
    const report = reportKeyOf(feedId, reportId);
    const [page, record] = await Promise.all([
      entries.find({ report }, { sort: { _id: 1 }, ...pageWindow(paging) }).toArray(),
      reports.findOne({ _id: report }),
    ]);
    const indicators = page.map((entry) => describeEntry(entry, Date.now()));
    return { indicators, total: record?.indicators ?? 0 };
  }

  /** A page of a feed's reports, the largest first. */
  async reportsOf(feed: string, query: Paging & { q?: string }) {
    const filter = { feed, ...inAnyOf(['name', 'id'], query.q) };
    const order = { indicators: -1, _id: 1 } as const;
    const { records, page } = await findPage(this.collections.reports, filter, order, query);
    return {
      reports: records.map(({ id, name, indicators }) => ({ id, name, indicators })),
      ...page,
    };
  }

  /** By the id of each feed that has a report. */
  async countsByFeed(): Promise<Map<string, FeedCounts>> {
    const groups = this.collections.reports.aggregate<FeedCounts & { _id: string }>([
      { $group: { _id: '$feed', reports: { $sum: 1 }, indicators: { $sum: '$indicators' } } },
    ]);
    return new Map((await groups.toArray()).map(({ _id, ...counts }) => [_id, counts]));
  }

  private async nameFeed({ id, name }: Feed): Promise<void> {
    const { feeds, changes } = this.collections;
    const update = { $set: { v: 1, name } } as const;
    const before = await feeds.findOneAndUpdate({ _id: id }, update, { upsert: true });
    // Any shard may hold the old name.
    if (before && before.name !== name)
      await changes.insertOne({ v: 1, shards: [...Array(shardCount).keys()], dueAt: 0 });
  }

  private async nameReports(feed: string, reports: Report[]): Promise<string[]> {
    const named = reports.map(({ id, name }) => ({ _id: reportKeyOf(feed, id), id, name }));
    await this.collections.reports.bulkWrite(
      named.map(({ _id, id, name }) => ({
        updateOne: {
          filter: { _id },
          update: { $set: { name }, $setOnInsert: { v: 1, feed, id, indicators: 0 } },
          upsert: true,
        },
      })),
    );
    return named.map(({ _id }) => _id);
  }

  private async recount(keys: string[]): Promise<void> {
    const { entries, reports } = this.collections;
    const groups = entries.aggregate<{ _id: string; count: number }>([
      { $match: { report: { $in: keys } } },
      { $group: { _id: '$report', count: { $sum: 1 } } },
    ]);
    const counts = new Map((await groups.toArray()).map(({ _id, count }) => [_id, count]));
    await reports.bulkWrite(
      keys.map((_id) => ({
        updateOne: { filter: { _id }, update: { $set: { indicators: counts.get(_id) ?? 0 } } },
      })),
    );
  }

  private forget(reportKeys: Iterable<string> | AsyncIterable<string>): Promise<void> {
    return this.writer.together(async (writer) => {
      for await (const keys of inPortions(reportKeys, portionSize)) {
        await this.sweep(keys, writer, () => false);
        await this.collections.reports.deleteMany({ _id: { $in: keys } });
      }
    });
  }

  /** Removes the entries of some reports, but for those that stay. */
  private async sweep(keys: string[], writer: string, stays: (id: string) => boolean) {
    const ids = this.collections.entries.find(
      { report: { $in: keys } },
      { projection: { _id: 1 }, batchSize: portionSize },
    );
    let removed = 0;
    for await (const portion of inPortions(ids, portionSize)) {
      const gone = portion.filter(({ _id }) => !stays(_id));
      if (gone.length > 0) removed += await this.writer.remove(gone, writer);
    }
    return removed;
  }
}
