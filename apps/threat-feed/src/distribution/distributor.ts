import { LeasedWork, Leases } from '@guardianx/collection';
import { portionsOf, topics, type IndicatorRecord } from '@guardianx/contracts';
import { packShard, shardCount, type Listing } from '@guardianx/detection';
import { Bus } from '@guardianx/messaging';
import { Injectable } from '@nestjs/common';
import type { ObjectId } from 'mongodb';
import { AllowList } from '../allow-list/allow-list';
import { IndicatorCollections } from '../indicators/collections';
import { inShard, valueOfId } from '../indicators/entry';
import { EntryWriter } from '../indicators/entry-writer';

const lookEveryMs = 1000;
const shardsAtOnce = 32;

const keyOf = (record: IndicatorRecord) =>
  record.kind === 'shard' ? `shard/${record.shard}` : record.kind;

/** Keeps the topic in step with the store, by sending each changed shard whole. One replica does. */
@Injectable()
export class Distributor extends LeasedWork {
  private isTopicChecked = false;

  constructor(
    private readonly collections: IndicatorCollections,
    private readonly writer: EntryWriter,
    private readonly allowList: AllowList,
    private readonly bus: Bus,
  ) {
    super(new Leases(collections.db, 'indicator-leases'), lookEveryMs);
  }

  protected async work(signal: AbortSignal): Promise<void> {
    if (!this.isTopicChecked) await this.checkTopic();
    this.isTopicChecked = true;
    await this.writer.admitDue();
    const due = await this.collections.changes.findOne({ dueAt: { $lte: Date.now() } });
    if (due) await this.sendChanges(signal);
  }

  /** If Kafka or MongoDB has lost its data, everything is sent again. */
  private async checkTopic(): Promise<void> {
    const { counters, changes } = this.collections;
    const [end = 0] = await this.bus.endOffsets(topics.indicators);
    const noted = await counters.findOne({ _id: 'topic-end' });
    if (noted ? end >= noted.value : end === 0) return;
    const shards = [...Array(shardCount).keys()];
    await changes.insertOne({ v: 1, shards, allowList: true, dueAt: 0 });
  }

  private async sendChanges(signal: AbortSignal): Promise<void> {
    const { counters, changes, feeds } = this.collections;
    // Read before the changes, so that they include all that has a serial up to it.
    const serial = (await counters.findOne({ _id: 'serial' }))?.value ?? 0;
    const shards = new Set<number>();
    const ids: ObjectId[] = [];
    let hasAllowList = false;
    for await (const change of changes.find({}, { batchSize: 50 })) {
      ids.push(change._id);
      for (const shard of change.shards) shards.add(shard);
      hasAllowList ||= change.allowList === true;
    }

    if (hasAllowList)
      await this.send([{ kind: 'allow-list', values: await this.allowList.values() }], signal);
    const names = new Map((await feeds.find().toArray()).map(({ _id, name }) => [_id, name]));
    for (const portion of portionsOf(shards, () => 1, shardsAtOnce)) {
      const records: IndicatorRecord[] = [];
      for (const shard of portion)
        records.push(packShard(shard, await this.listings(shard, names)));
      await this.send(records, signal);
    }
    await this.send([{ kind: 'head', serial }], signal);

    const [value = 0] = await this.bus.endOffsets(topics.indicators);
    await counters.updateOne({ _id: 'topic-end' }, { $set: { value } }, { upsert: true });
    await changes.deleteMany({ _id: { $in: ids } });
  }

  /** All that is in force, or will be. */
  private listings(shard: number, feedNames: Map<string, string>): Promise<Listing[]> {
    const usable = {
      revoked: { $exists: false },
      ignored: { $exists: false },
      validUntil: { $not: { $lte: Date.now() } },
    };
    const projection = { feed: 1, severity: 1, serial: 1, validFrom: 1, validUntil: 1 };
    return this.collections.entries
      .find({ ...inShard(shard), ...usable }, { projection, batchSize: 10_000 })
      .map(({ _id, feed, severity, serial, validFrom, validUntil }) => ({
        value: valueOfId(_id),
        feed: feedNames.get(feed) ?? feed,
        severity,
        serial,
        validFrom,
        validUntil,
      }))
      .toArray();
  }

  /** A replica that has lost its lease must not write over its successor. */
  private send(records: IndicatorRecord[], signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const keyed = records.map((value) => ({ key: keyOf(value), value }));
    return this.bus.publish(topics.indicators, keyed);
  }
}
