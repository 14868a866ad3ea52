import type { Alarm, Query, Reply, routes } from '@guardianx/contracts';
import type { VendorAlarm } from '@guardianx/parsers';
import { Injectable, NotFoundException, type OnModuleInit } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import { findPage, inAnyOf, keyOf } from '../feeds/feed-records';
import { digestOf } from '../feeds/skip-once';

interface AlarmRecord {
  _id: string;
  v: 1;
  /** Of the alarm as the service gave it, to tell a change from a repeat. */
  digest: string;
  alarm: Alarm;
}

const searched = `alarm_id alarm_title alarm_category description source_ip source_name source_user
  destination_ip destination_name destination_user`
  .split(/\s+/)
  .map((field) => `alarm.${field}`);

@Injectable()
export class AlarmStore implements OnModuleInit {
  private readonly alarms: Collection<AlarmRecord>;

  constructor(db: Db) {
    this.alarms = db.collection('alarms');
  }

  async onModuleInit(): Promise<void> {
    await this.alarms.createIndexes([
      { key: { 'alarm.create_time': -1, _id: 1 } },
      { key: { 'alarm.feedId': 1 } },
    ]);
  }

  /** Writes those that are new or have changed. */
  async save(feedId: string, alarms: VendorAlarm[]): Promise<void> {
    const given = new Map(alarms.map((alarm) => [keyOf(feedId, alarm.alarm_id), alarm]));
    const stored = await this.alarms.find({ _id: { $in: [...given.keys()] } }).toArray();
    const digests = new Map(stored.map(({ _id, digest }) => [_id, digest]));

    const writes = [...given].flatMap(([_id, alarm]) => {
      const digest = digestOf(alarm);
      if (digest === digests.get(_id)) return [];
      const noticed = digests.has(_id) ? new Date().toISOString() : alarm.create_time;
      const whole = { ...alarm, feedId, update_time: alarm.update_time ?? noticed };
      const replacement = { v: 1 as const, digest, alarm: whole };
      return { replaceOne: { filter: { _id }, replacement, upsert: true } };
    });
    if (writes.length > 0) await this.alarms.bulkWrite(writes);
  }

  async list(query: Query<typeof routes.listAlarms>): Promise<Reply<typeof routes.listAlarms>> {
    const filter = {
      'alarm.feedId': query.feedId,
      'alarm.severity': query.severity,
      'alarm.status': query.status,
      ...inAnyOf(searched, query.q),
    };
    const newestFirst = { 'alarm.create_time': -1, _id: 1 } as const;
    const { records, page } = await findPage(this.alarms, filter, newestFirst, query);
    return { alarms: records.map(({ alarm }) => alarm), ...page };
  }

  async get(feedId: string, id: string): Promise<Alarm> {
    const record = await this.alarms.findOne({ _id: keyOf(feedId, id) });
    if (!record) throw new NotFoundException('Alarm not found');
    return record.alarm;
  }

  async removeFeed(feedId: string): Promise<void> {
    await this.alarms.deleteMany({ 'alarm.feedId': feedId });
  }
}
