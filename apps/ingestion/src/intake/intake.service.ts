import { topics, type RawBatch } from '@guardianx/contracts';
import { Bus } from '@guardianx/messaging';
import { Metrics } from '@guardianx/platform';
import { HttpException, HttpStatus, Injectable } from '@nestjs/common';
import type { Log } from './check-logs';
import { toRawBatches, type Envelope } from './raw-batches';

/** How much text may be waiting for Kafka's answer at one time. */
const waitingLimit = 64 * 1024 * 1024;

/** The one way into the pipeline, whatever the protocol. */
@Injectable()
export class IntakeService {
  private waiting = 0;
  private submissions = 0;

  constructor(
    private readonly bus: Bus,
    private readonly metrics: Metrics,
  ) {}

  /** Resolves once Kafka has the logs. */
  async submit(envelope: Envelope, logs: Log[]): Promise<RawBatch[]> {
    if (this.waiting > waitingLimit) {
      throw new HttpException(
        'Intake is full. Please try again shortly.',
        HttpStatus.TOO_MANY_REQUESTS,
      );
    }
    const batches = toRawBatches(envelope, logs);
    // In turn, and not by source: one busy firewall must not fill one partition.
    const partition = this.submissions++ % this.bus.partitionCount(topics.rawLogs);
    const length = logs.reduce((sum, { text }) => sum + text.length, 0);
    this.waiting += length;
    try {
      await this.bus.publish(
        topics.rawLogs,
        batches.map((value) => ({ value, partition })),
      );
    } finally {
      this.waiting -= length;
    }
    this.metrics.countEvents('intake', logs.length);
    return batches;
  }
}
