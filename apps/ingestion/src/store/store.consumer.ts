import { isFor, topics, type EventBatch } from '@guardianx/contracts';
import { Bus, Consume, type Delivery } from '@guardianx/messaging';
import { Metrics } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { BlockWriter } from './block-writer';
import { LiveSampler } from './live-sampler';

/** Each commit encodes the open block again. With large batches that is worth doing less often. */
const paceAfter = ({ events }: EventBatch) => (events.length >= 500 ? 750 : 250);

@Controller()
export class StoreConsumer {
  private readonly sampler = new LiveSampler();

  constructor(
    private readonly writer: BlockWriter,
    private readonly bus: Bus,
    private readonly metrics: Metrics,
  ) {}

  @Consume({
    topic: topics.events,
    stage: 'store',
    paceMs: paceAfter,
    deliveryBytes: 2 * 1024 * 1024,
  })
  async store(delivery: Delivery<EventBatch>): Promise<void> {
    const records = delivery.records.filter(({ value }) => isFor('store', value));
    const stored = await this.writer.write({ ...delivery, records });
    if (stored.length === 0) return;
    this.metrics.countEvents('store', stored.length);
    for (const { value } of records)
      if (!value.onlyFor) this.metrics.observeLatency('stored', value.origin.receivedAt);

    // After the commit, so that a browser that hears of an event can find it. Nothing waits for it.
    const value = this.sampler.sample(stored, Date.now());
    this.bus.publish(topics.liveEvents, [{ value }]).catch(() => {
      this.metrics.countDrop('live-sample', 'kafka-unavailable', value.events.length);
    });
  }
}
