const share = 1 / 4;
/** Work that may be done without a rest, after a quiet time. */
const burstMs = 15_000;
/** A longer one has waited for a service that is down, which costs nobody anything. */
const longestWorkMs = 5000;

/** Holds a long queue of investigations to a share of the time, since analysts use the same search. */
export class TimeShare {
  /** When the work so far will have been paid for. */
  private paidAt = 0;

  /** How long to rest after work from `start` to `end`. */
  restAfter(start: number, end: number): number {
    this.paidAt = Math.max(this.paidAt, start) + Math.min(end - start, longestWorkMs) / share;
    return Math.max(0, this.paidAt - end - burstMs / share);
  }
}
