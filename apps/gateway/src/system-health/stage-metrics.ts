import { stages } from '@guardianx/contracts';
import { Bus } from '@guardianx/messaging';
import { Metrics } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';

/** The gateway tells of every stage, because one that is down could not tell of itself. */
@Injectable()
export class StageMetrics {
  constructor(bus: Bus, metrics: Metrics) {
    metrics.gauge(
      'guardianx_consumer_lag_records',
      'Kafka records that wait for a stage',
      ['stage'],
      async () => [...(await bus.lagsOf(stages))].map(([stage, lag]) => [{ stage }, lag]),
    );
    metrics.gauge(
      'guardianx_stage_running',
      "Whether a stage's partitions are in the hands of live replicas",
      ['stage'],
      async () => {
        const running = await bus.whichRun(Object.keys(stages));
        return Object.keys(stages).map((stage) => [{ stage }, Number(running.includes(stage))]);
      },
    );
  }
}
