import { topics, type EventBatch, type RawBatch } from '@guardianx/contracts';
import { Bus, Consume, type Delivery } from '@guardianx/messaging';
import { Metrics } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { Ledger } from './ledger';
import { parseBatch } from './parse-batch';

/** Turns each raw record into exactly one record of events. */
@Controller()
export class NormaliseConsumer {
  constructor(
    private readonly bus: Bus,
    private readonly ledger: Ledger,
    private readonly metrics: Metrics,
  ) {}

  @Consume({ topic: topics.rawLogs, stage: 'normalise' })
  async normalise({ partition, records }: Delivery<RawBatch>): Promise<void> {
    const arrivals = records.map(({ offset, value: batch }) => ({
      batch,
      offset,
      identity: batch.identity,
      position: `${partition}/${offset}/${batch.receivedAt}`,
    }));
    const repeats = await this.ledger.repeatsAmong(arrivals);
    const fresh = arrivals.filter((arrival) => !repeats.has(arrival));

    // Always the same partition, so that the next stage sees a replay where it saw the original.
    const target = partition % this.bus.partitionCount(topics.events);
    function* parsed(): Generator<{ value: EventBatch; partition: number }> {
      for (const { batch, offset } of fresh) {
        const origin = { partition, offset, receivedAt: batch.receivedAt };
        yield {
          value: { origin, demo: batch.demo ?? false, events: parseBatch(batch) },
          partition: target,
        };
      }
    }
    await this.bus.publish(topics.events, parsed());

    for (const { batch } of fresh) this.metrics.countEvents('normalise', batch.logs.length);
    for (const { batch } of repeats)
      this.metrics.countDrop('normalise', 'repeat', batch.logs.length);
  }
}
