import { AuditTrail, type Deed, type Requester } from '@guardianx/platform';
import { HttpException, Injectable } from '@nestjs/common';
import { Attempts, TooManyAttempts } from './attempts';
import type { Budget } from './budgets';

/** Whatever checks a password or a code goes through here: it is throttled, and a failure audited. */
@Injectable()
export class Guesses {
  constructor(
    private readonly attempts: Attempts,
    private readonly trail: AuditTrail,
  ) {}

  async check<T>(
    by: Requester,
    budgets: Budget[],
    failure: Deed,
    work: () => Promise<T>,
  ): Promise<T> {
    try {
      return await this.attempts.guess(budgets, work);
    } catch (error) {
      if (error instanceof HttpException) {
        const throttled = error instanceof TooManyAttempts && { reason: 'throttled' };
        const details = { ...failure.details, ...throttled };
        await this.trail.record(by, { ...failure, details, failed: true });
      }
      throw error;
    }
  }
}
