import {
  isPhysical,
  topics,
  type EventBatch,
  type RawBatch,
  type SecurityEvent,
} from '@guardianx/contracts';
import { Bus, Consume, type Delivery } from '@guardianx/messaging';
import { parseFailure } from '@guardianx/parsers';
import { Metrics } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { hash } from 'node:crypto';
import { ActivityLog } from '../activity/activity-log';
import { Geography } from '../geo/geography';
import { KnownIndicators } from '../indicators/known-indicators';
import { KnownDirectory } from './known-directory';
import { Ledger } from './ledger';
import { parseBatch } from './parse-batch';
import { RawOffsets } from './raw-offsets';

/** Turns each raw record into at most one record of events. */
@Controller()
export class NormaliseConsumer {
  constructor(
    private readonly bus: Bus,
    private readonly ledger: Ledger,
    private readonly offsets: RawOffsets,
    private readonly metrics: Metrics,
    private readonly activity: ActivityLog,
    private readonly geography: Geography,
    private readonly indicators: KnownIndicators,
    private readonly directory: KnownDirectory,
  ) {}

  @Consume({ topic: topics.rawLogs, stage: 'normalise' })
  async normalise({ partition, records }: Delivery<RawBatch>): Promise<void> {
    await this.indicators.refresh();
    await this.directory.catchUpWith(records.map(({ value }) => value));
    const base = this.offsets.baseOf(partition);
    const arrivals = records.map(({ offset, value: batch }) => ({
      batch,
      offset: base + offset,
      identity: batch.identity,
      position: `${partition}/${base + offset}/${batch.receivedAt}`,
    }));
    const repeats = await this.ledger.repeatsAmong(arrivals);

    const fresh = arrivals.filter((arrival) => !repeats.has(arrival));
    // Always the same partition, so that the next stage sees a replay where it saw the original.
    const target = partition % this.bus.partitionCount(topics.events);
    const physical: { value: EventBatch }[] = [];
    await this.bus.publish(topics.events, this.eventBatches(fresh, partition, target, physical));
    if (physical.length > 0) await this.bus.publish(topics.physicalEvents, physical);

    for (const { batch } of fresh) this.metrics.countEvents('normalise', batch.logs.length);
    for (const { batch } of repeats)
      this.metrics.countDrop('normalise', 'repeat', batch.logs.length);
  }

  /** Also adds the buildings' share of each batch to `physical`. */
  private async *eventBatches(
    fresh: { batch: RawBatch; offset: number }[],
    partition: number,
    target: number,
    physical: { value: EventBatch }[],
  ): AsyncGenerator<{ value: EventBatch; partition: number }> {
    for (const { batch, offset } of fresh) {
      const events = await this.newEventsOf(batch);
      if (events.length === 0) continue;
      for (const { fields } of events) this.geography.atlas.addPlaces(fields);
      this.directory.enrich(batch, events);
      this.indicators.markHits(batch, events);
      const demo = batch.demo ?? false;
      if (!demo) this.noteActivity(batch.source, events);
      // What an integration collects has not been through intake.
      if (batch.integration !== undefined) this.activity.received(batch.source, events.length);
      const origin = { partition, offset, receivedAt: batch.receivedAt };
      const ofBuildings = events.filter(isPhysical);
      if (ofBuildings.length > 0) physical.push({ value: { origin, demo, events: ofBuildings } });
      yield { value: { origin, demo, events }, partition: target };
    }
  }

  /** Leaves out the records that this source has sent before. */
  private async newEventsOf(batch: RawBatch): Promise<SecurityEvent[]> {
    const parsed = parseBatch(batch);
    // The demo is played again after its removal, and a test is sent again on purpose.
    if (batch.demo || batch.test || parsed.every(({ identity }) => identity === undefined)) {
      return parsed.map(({ event }) => event);
    }
    const arrivals = parsed.map(({ event, identity }) => ({
      event,
      identity: identity && hash('sha256', JSON.stringify([batch.source, identity]), 'base64url'),
      // Not the offset, which is another when a dead letter is replayed.
      position: `${event.id}/${batch.receivedAt}`,
    }));
    const repeats = await this.ledger.repeatsAmong(arrivals);
    this.metrics.countDrop('normalise', 'repeat', repeats.size);
    return arrivals.filter((arrival) => !repeats.has(arrival)).map(({ event }) => event);
  }

  private noteActivity(source: string, events: SecurityEvent[]): void {
    let [failures, newest] = [0, ''];
    for (const event of events) {
      if (parseFailure(event)) failures++;
      if (event.timestamp > newest) newest = event.timestamp;
    }
    this.activity.parsed(
      source,
      failures,
      Math.round((Date.now() - Date.parse(newest)) / 100) / 10,
    );
  }
}
