/** Longer work has waited for a service that is down, which costs nobody anything. */
const longestWorkMs = 5000;

/** Holds background work to a share of the time. After a quiet time, `burstMs` of it needs no rest. */
export class TimeShare {
  /** When the work so far will have been paid for. */
  private paidAt = -Infinity;

  constructor(
    private readonly share: number,
    private readonly burstMs: number,
  ) {}

  spend(start: number, end = performance.now()): void {
    this.paidAt = Math.max(this.paidAt, start) + Math.min(end - start, longestWorkMs) / this.share;
  }

  /** How long the next work has to wait. */
  restMs(now = performance.now()): number {
    return Math.max(0, this.paidAt - now - this.burstMs / this.share);
  }
}
