import { Config, Metrics } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { Db } from 'mongodb';
import { Periodic } from '../periodic';
import { deleteBlocks } from './delete-blocks';

const sweepMs = 10 * 60_000;
const dayMs = 24 * 3600 * 1000;

/** Deletes by time of receipt, not of the event, so that an old file stays once it is imported. */
@Injectable()
export class Retention extends Periodic {
  constructor(
    private readonly db: Db,
    private readonly config: Config,
    private readonly metrics: Metrics,
  ) {
    super(sweepMs);
  }

  protected tick(): Promise<void> {
    return this.deleteExpired(Date.now());
  }

  async deleteExpired(now: number): Promise<void> {
    const receivedAt = { $lt: new Date(now - this.config.retentionDays * dayMs) };
    const events = await deleteBlocks(this.db, { receivedAt });
    if (events > 0) this.metrics.countDrop('store', 'retention', events);
  }
}
