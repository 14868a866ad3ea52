import { portionsOf, topics, type MatchBatch } from '@guardianx/contracts';
import { Consume, type Delivery } from '@guardianx/messaging';
import { Controller } from '@nestjs/common';
import { Evaluator, groupsPerCommit } from './evaluator';

@Controller()
export class EvaluateConsumer {
  constructor(private readonly evaluator: Evaluator) {}

  @Consume({
    topic: topics.matches,
    stage: 'evaluate',
    paceMs: 1000,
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
