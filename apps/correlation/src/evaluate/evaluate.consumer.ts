import { portionsOf, topics, type MatchBatch } from '@guardianx/contracts';
import { Consume, type Delivery } from '@guardianx/messaging';
import { Controller } from '@nestjs/common';
import { Evaluator, groupsPerCommit } from './evaluator';

/** A longer pace makes fewer commits. Logs that have queued for long upstream can afford one. */
const paceAfter = ({ origin }: MatchBatch) =>
  Math.min(Math.max((Date.now() - origin.receivedAt) / 4, 400), 3000);

@Controller()
export class EvaluateConsumer {
  constructor(private readonly evaluator: Evaluator) {}

  @Consume({
    topic: topics.matches,
    stage: 'evaluate',
    paceMs: paceAfter,
    deliveryBytes: 16 * 1024 * 1024,
  })
  async evaluate(delivery: Delivery<MatchBatch>): Promise<void> {
    for (const records of portionsOf(
      delivery.records,
      ({ value }) => value.groups.length,
      groupsPerCommit,
    )) {
      await this.evaluator.evaluate({ ...delivery, records });
    }
  }
}
