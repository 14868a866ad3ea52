import { hashToken } from '@guardianx/credentials';
import { HttpException, Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import pLimit from 'p-limit';
import type { Budget } from './budgets';

interface Tally {
  _id: string;
  v: 1;
  count: number;
  expiresAt: Date;
}

export class TooManyAttempts extends HttpException {
  constructor(until: Date) {
    const retryAfterSeconds = Math.max(1, Math.ceil((+until - Date.now()) / 1000));
    super({ message: 'Rate limit exceeded. Please try again later.', retryAfterSeconds }, 429);
  }
}

const idsOf = (budgets: Budget[]) => ({ _id: { $in: budgets.map(({ key }) => hashToken(key)) } });

/** Counts in MongoDB, so that all replicas share each budget. */
@Injectable()
export class Attempts implements OnModuleInit {
  private readonly tallies: Collection<Tally>;
  /** Right guesses count while they are checked, so a burst of them must not fill a budget. */
  private readonly fewAtOnce = pLimit(2);

  constructor(db: Db) {
    this.tallies = db.collection('attempts');
  }

  async onModuleInit(): Promise<void> {
    await this.tallies.createIndexes([{ key: { expiresAt: 1 }, expireAfterSeconds: 0 }]);
  }

  async spend(budgets: Budget[]): Promise<void> {
    for (const { key, most, perMs } of budgets) {
      const isRunning = { $gt: ['$expiresAt', '$$NOW'] };
      const counted = {
        v: 1,
        count: { $cond: [isRunning, { $add: ['$count', 1] }, 1] },
        expiresAt: { $cond: [isRunning, '$expiresAt', { $add: ['$$NOW', perMs] }] },
      };
      const tally = await this.tallies.findOneAndUpdate(
        { _id: hashToken(key) },
        [{ $set: counted }],
        {
          upsert: true,
          returnDocument: 'after',
        },
      );
      if (tally && tally.count > most) throw new TooManyAttempts(tally.expiresAt);
    }
  }

  /** A guess is paid for first, so that many at once gain nothing. One that does not throw is free. */
  guess<T>(budgets: Budget[], check: () => Promise<T>): Promise<T> {
    return this.fewAtOnce(async () => {
      await this.spend(budgets);
      const result = await check();
      await this.tallies.updateMany(idsOf(budgets), { $inc: { count: -1 } });
      return result;
    });
  }

  /** All of them, if none is named. */
  async forget(budgets?: Budget[]): Promise<void> {
    await this.tallies.deleteMany(budgets ? idsOf(budgets) : {});
  }
}
