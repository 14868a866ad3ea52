import { toRawBatches, type Log } from '@guardianx/collection';
import { topics, type RawBatch } from '@guardianx/contracts';
import { Bus } from '@guardianx/messaging';
import { intakeIsFull, Metrics } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { ActivityLog } from '../activity/activity-log';
import { SourceTable } from '../sources/source-table';
import { Backlog } from './backlog';
import { envelopeOf, type Submission } from './envelope';

export interface Drop {
  stage: string;
  reason: string;
  count: number;
  detail: string;
}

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
    private readonly sources: SourceTable,
    private readonly activity: ActivityLog,
    private readonly backlog: Backlog,
  ) {}

  /** `submit` for logs that come in bulk, which are refused while the pipeline is far behind. */
  offer(submission: Submission, logs: Log[]): Promise<RawBatch[]> {
    return this.backlog.admit(logs.length, () => this.submit(submission, logs));
  }

  /** Resolves once Kafka has the logs. */
  async submit(submission: Submission, logs: Log[]): Promise<RawBatch[]> {
    const batches = await this.announce(submission, logs);
    if (!submission.demo && logs.length > 0) this.activity.received(submission.source, logs.length);
    return batches;
  }

  /** The same for what GuardianX has to say about a source, which is no sign of that source's life. */
  async announce(submission: Submission, logs: Log[]): Promise<RawBatch[]> {
    if (this.waiting > waitingLimit) {
      throw intakeIsFull();
    }
    const { source } = submission;
    const batches = toRawBatches(
      envelopeOf(submission, this.sources.named(source)?.settings),
      logs,
    );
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

  /** For what a source sent and will not hear was dropped. */
  drop(source: string, { stage, reason, count, detail }: Drop): void {
    this.metrics.reportDrop(stage, reason, count, `${source}: ${detail}`);
    this.activity.dropped(source, count, detail);
  }
}
