import { Metrics, Periodic } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { Db } from 'mongodb';
import { deadLettersOf } from '../dead-letters/dead-letter-record';
import { RetentionSettings } from '../retention/retention-settings';
import { deleteBlocks } from './delete-blocks';

const sweepMs = 10 * 60_000;
const dayMs = 24 * 3600 * 1000;

/** Deletes by time of receipt, not of the event, so that an old file stays once it is imported. */
@Injectable()
export class Retention extends Periodic {
  constructor(
    private readonly db: Db,
    private readonly settings: RetentionSettings,
    private readonly metrics: Metrics,
  ) {
    super(sweepMs);
  }

  protected tick(): Promise<void> {
    return this.deleteExpired(Date.now());
  }

  async deleteExpired(now: number): Promise<void> {
    const kept = await this.settings.read();
    const before = ({ days }: { days: number }) => ({ $lt: new Date(now - days * dayMs) });
    await deadLettersOf(this.db).deleteMany({ failedAt: before(kept.deadLetters) });
    const events = await deleteBlocks(this.db, { receivedAt: before(kept.events) });
    if (events > 0) this.metrics.countDrop('store', 'retention', events);
  }
}
