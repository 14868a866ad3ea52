import { portionsOf, topics, type Finding } from '@guardianx/contracts';
import { Consume, type Delivery } from '@guardianx/messaging';
import { Controller } from '@nestjs/common';
import pLimit from 'p-limit';
import { Gatherer } from './gatherer';
import { readFinding } from './read-finding';

/** Few enough that an analyst's change, which waits for the transaction, is not held up. */
const findingsPerCommit = 400;

@Controller()
export class FindingsConsumer {
  /** Every commit writes the same counter. Partitions that raced for it would starve each other. */
  private readonly inTurn = pLimit(1);

  constructor(private readonly gatherer: Gatherer) {}

  @Consume({ topic: topics.findings, stage: 'incidents', paceMs: 250 })
  async gather({ records }: Delivery<Finding>): Promise<void> {
    const news = records
      .filter(({ value }) => value.kind === 'anomaly' || !value.alert.silent)
      .map(({ value }) => ({
        finding: readFinding(value, Date.now()),
        replayed: value.replayed ?? false,
      }));
    for (const portion of portionsOf(news, () => 1, findingsPerCommit))
      await this.inTurn(() => this.gatherer.take(portion));
  }
}
