import type { SecurityEvent } from '@guardianx/contracts';

/** What a live tail has shown, from the earliest time at which an event may still turn up. */
export class Tail {
  private readonly timesById = new Map<string, number>();

  constructor(public from: number) {}

  /**
   * Takes the next page of a reading from `from`, oldest first, and gives what is new in it.
   * Every event before `settled` was stored before that reading began.
   */
  take(page: SecurityEvent[], settled: number): SecurityEvent[] {
    const fresh = page.filter(({ id }) => !this.timesById.has(id));
    for (const { id, timestamp } of fresh) this.timesById.set(id, Date.parse(timestamp));
    const last = page.at(-1);
    if (last) this.advance(Math.min(settled, Date.parse(last.timestamp)));
    return fresh;
  }

  /** Says that every event before `time` has been taken. */
  advance(time: number): void {
    if (time <= this.from) return;
    this.from = time;
    for (const [id, itsTime] of this.timesById) if (itsTime < time) this.timesById.delete(id);
  }
}
