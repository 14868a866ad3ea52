import { messageOf, nextBeat } from '@guardianx/messaging';
import { Logger } from '@nestjs/common';
import { LeasedRuns, type Job } from './leased-runs';
import type { Leases } from './leases';

/** Does one piece of work again and again, on one replica at a time. */
export abstract class LeasedWork extends LeasedRuns<Job> {
  constructor(
    leases: Leases,
    private readonly restMs: number,
  ) {
    super(leases);
  }

  /** Must end, or throw, soon after `signal` aborts. */
  protected abstract work(signal: AbortSignal): Promise<void>;

  protected jobs(): Job[] {
    return [{ _id: 'work', revision: 1 }];
  }

  protected async run(_job: Job, signal: AbortSignal): Promise<void> {
    let failures = 0;
    const report = (error: unknown) => {
      // The first few are ordinary: a new topic takes a moment to get its leader.
      if (failures === 5 && !signal.aborted)
        Logger.warn(`Will try again: ${messageOf(error)}`, this.constructor.name);
      return failures + 1;
    };
    while (!signal.aborted) {
      failures = await this.work(signal).then(() => 0, report);
      await nextBeat(this.restMs, signal);
    }
  }
}
