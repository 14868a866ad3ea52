import { isFor, topics, type EventBatch } from '@guardianx/contracts';
import { Bus, Consume, type Delivery } from '@guardianx/messaging';
import { Metrics } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { RuleBook } from '../rules/rule-book';
import { matchBatch } from './match-batch';
import { UsageMeter } from './usage-meter';

/** The first stage. It keeps no state, so any replica can match any batch. */
@Controller()
export class MatchConsumer {
  constructor(
    private readonly ruleBook: RuleBook,
    private readonly meter: UsageMeter,
    private readonly bus: Bus,
    private readonly metrics: Metrics,
  ) {}

  @Consume({ topic: topics.events, stage: 'match' })
  async match({ records }: Delivery<EventBatch>): Promise<void> {
    const edition = await this.ruleBook.current();
    this.meter.watch(edition.ruleSet);
    const batches = records.map(({ value }) => value).filter((batch) => isFor('match', batch));
    const partitions = this.bus.partitionCount(topics.matches);
    await this.bus.publish(
      topics.matches,
      batches.flatMap((batch) => matchBatch(batch, edition, partitions)),
    );
    for (const { events } of batches) this.metrics.countEvents('match', events.length);
  }
}
