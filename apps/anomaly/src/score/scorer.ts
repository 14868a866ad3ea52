import { LeasedRuns, Leases, type Job } from '@guardianx/collection';
import { messageOf, nextBeat, pause } from '@guardianx/messaging';
import { Config, Metrics } from '@guardianx/platform';
import { Injectable, Logger } from '@nestjs/common';
import { Db } from 'mongodb';
import { AnomalyWriter } from '../anomalies/anomaly-writer';
import { leaseCollection } from '../engine/engine-store';
import { Journal } from '../measure/journal';
import { SettingStore } from '../settings/setting-store';
import { ScoringThread } from '../threads/scoring-thread';
import { OrderBook, ordersLastMs } from './order-book';
import { PipelineWatch } from './pipeline-watch';
import { SettingRun } from './setting-run';
import { Snapshots } from './snapshots';
import { StoredHistory } from './stored-history';

/** The first few are ordinary: at a start, the service that history is read from may not be up. */
const failuresToReport = 6;

/** Runs each enabled setting on one replica. Learning afresh is a new revision of its job. */
@Injectable()
export class Scorer extends LeasedRuns<Job> {
  private readonly logger = new Logger('Anomalies');

  constructor(
    db: Db,
    private readonly config: Config,
    private readonly orders: OrderBook,
    private readonly thread: ScoringThread,
    readonly settings: SettingStore,
    readonly journal: Journal,
    readonly snapshots: Snapshots,
    readonly history: StoredHistory,
    readonly pipeline: PipelineWatch,
    readonly writer: AnomalyWriter,
    readonly metrics: Metrics,
  ) {
    super(new Leases(db, leaseCollection));
  }

  protected async jobs(): Promise<Job[]> {
    const { enabled } = await this.orders.read();
    return enabled.map(({ _id, since }) => ({ _id, revision: since }));
  }

  protected async run(job: Job, signal: AbortSignal): Promise<void> {
    let failures = 0;
    while (!signal.aborted) {
      await this.score(job, signal, () => (failures = 0)).catch(async (error: unknown) => {
        if (!signal.aborted && ++failures === failuresToReport) await this.report(job, error);
      });
      await pause(Math.min(30_000, 500 * 2 ** failures), signal);
    }
  }

  /** Goes on until the job is outdated, or something fails. */
  private async score({ _id, revision }: Job, signal: AbortSignal, onPass: () => void) {
    const record = await this.settings.records.findOneAndUpdate(
      { _id, since: revision },
      { $inc: { epoch: 1 } },
      { returnDocument: 'after' },
    );
    if (!record) return;
    const track = await this.thread.open(record.setting);
    try {
      const run = new SettingRun(record, track, this, signal);
      await run.start(await this.orders.read());
      let due = 0;
      while (!signal.aborted) {
        await nextBeat(ordersLastMs, signal);
        const orders = await this.orders.read().catch(() => undefined);
        if (!orders) continue;
        const current = orders.enabled.find((one) => one._id === _id && one.since === revision);
        if (!current) return;
        if (Date.now() < due && orders.requestedAt <= (record.answered ?? 0)) continue;
        await run.pass(orders, current.setting);
        onPass();
        // On the clock's own beat, so that all settings wait for the pipeline together.
        const { detectEveryMs } = this.config;
        due = (Math.floor(Date.now() / detectEveryMs) + 1) * detectEveryMs;
      }
    } finally {
      await track.close();
    }
  }

  private async report({ _id }: Job, error: unknown): Promise<void> {
    const problem = messageOf(error);
    this.logger.warn(`${_id} cannot detect, and will try again: ${problem}`);
    await this.settings.records.updateOne({ _id }, { $set: { problem } }).catch(() => undefined);
  }
}
