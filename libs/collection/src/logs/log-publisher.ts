import { topics } from '@guardianx/contracts';
import { Bus } from '@guardianx/messaging';
import { Metrics } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import type { CollectedRecord } from '../connector';
import { checkLog, type Log } from './check-logs';
import { toRawBatches, type Envelope } from './raw-batches';

/** Puts collected records into the pipeline, from any service. */
@Injectable()
export class LogPublisher {
  constructor(
    private readonly bus: Bus,
    private readonly metrics: Metrics,
  ) {}

  /** Resolves once Kafka has them, with the reason for each that is past a limit. */
  async publish(
    envelope: Pick<Envelope, 'source' | 'sourceType' | 'integration' | 'backfill'>,
    records: CollectedRecord[],
  ): Promise<{ rejected: string[] }> {
    const logs: Log[] = [];
    const rejected: string[] = [];
    for (const { identity, record } of records) {
      const checked = checkLog(record);
      if (typeof checked === 'string') rejected.push(checked);
      else logs.push({ ...checked, wrapper: { identity } });
    }
    const batches = toRawBatches({ ...envelope, format: 'json', receivedAt: Date.now() }, logs);
    if (batches.length > 0) {
      await this.bus.publish(
        topics.rawLogs,
        batches.map((value) => ({ value })),
      );
    }
    this.metrics.countEvents('collect', logs.length);
    this.metrics.countDrop('collect', 'rejected', rejected.length);
    return { rejected };
  }
}
