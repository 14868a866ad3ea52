import { messageOf } from '@guardianx/messaging';
import { Config, Metrics } from '@guardianx/platform';
import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { Db } from 'mongodb';
import { blocksOf } from '../blocks/block';

const sweepMs = 10 * 60_000;
const dayMs = 24 * 3600 * 1000;
const blocksPerDelete = 500;

/** Deletes by time of receipt, not of the event, so that an old file stays once it is imported. */
@Injectable()
export class Retention implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger('Retention');
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly db: Db,
    private readonly config: Config,
    private readonly metrics: Metrics,
  ) {}

  onApplicationBootstrap(): void {
    const sweep = () =>
      void this.deleteExpired(Date.now()).catch((error: unknown) =>
        this.logger.warn(messageOf(error)),
      );
    this.timer = setInterval(sweep, sweepMs);
    sweep();
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  async deleteExpired(now: number): Promise<void> {
    const blocks = blocksOf(this.db);
    const expired = { receivedAt: { $lt: new Date(now - this.config.retentionDays * dayMs) } };
    for (;;) {
      const due = await blocks
        .find(expired, { projection: { count: 1 }, limit: blocksPerDelete })
        .toArray();
      if (due.length === 0) return;
      await blocks.deleteMany({ ...expired, _id: { $in: due.map(({ _id }) => _id) } });
      for (const { count } of due) this.metrics.countDrop('store', 'retention', count);
    }
  }
}
