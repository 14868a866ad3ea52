import { LogPublisher, type CollectedRecord } from '@guardianx/collection';
import { huntNoticeType, markFields, ownSource, repeatCountField } from '@guardianx/contracts';
import { stixTypeOf } from '@guardianx/detection';
import { Injectable } from '@nestjs/common';
import { Db } from 'mongodb';
import { sightingsOf, type SightingRecord } from '../sightings/sighting-record';
import { combine } from '../sightings/sightings.service';

const noticesAtOnce = 1000;

/** It has the mark and counts for its events, so it raises or grows the alert that they would have. */
function noticeOf(record: SightingRecord): CollectedRecord {
  const { _id, value, hunt, announced = 0 } = record;
  const { firstSeen, lastSeen, sources, hosts, q } = combine(value, [record]);
  const count = record.count - announced;
  return {
    identity: `${_id} ${announced}`,
    record: {
      message: `A hunt found ${value} in ${count} stored ${count === 1 ? 'event' : 'events'}`,
      category: 'Threat Intelligence',
      severity: hunt?.severity,
      'event.action': 'indicator_hunted',
      [repeatCountField]: count,
      [markFields.name]: value,
      [markFields.type]: stixTypeOf(value),
      [markFields.severity]: hunt?.severity,
      [markFields.feeds]: hunt?.feeds,
      hunt: { first_seen: firstSeen, last_seen: lastSeen, sources, hosts, query: q },
    },
  };
}

@Injectable()
export class HuntNotices {
  constructor(
    private readonly db: Db,
    private readonly publisher: LogPublisher,
  ) {}

  /** Tells of what a hunt has found since it last did. A repeat has the same identity, and is dropped. */
  async announce(huntId: number): Promise<void> {
    const sightings = sightingsOf(this.db);
    const untold = { 'hunt.id': huntId, $expr: { $ne: ['$count', '$announced'] } };
    for (;;) {
      const records = await sightings.find(untold, { limit: noticesAtOnce }).toArray();
      if (records.length === 0) return;
      const envelope = { source: ownSource, sourceType: huntNoticeType };
      await this.publisher.publish(envelope, records.map(noticeOf));
      await sightings.bulkWrite(
        records.map(({ _id, count }) => ({
          updateOne: { filter: { _id }, update: { $set: { announced: count } } },
        })),
      );
    }
  }
}
