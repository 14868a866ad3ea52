import { z } from 'zod';
import type { Sync } from './connector';

export const minuteMs = 60_000;
export const hourMs = 60 * minuteMs;
export const dayMs = 24 * hourMs;

export interface WindowPlan {
  /** How far back the first sync reads. */
  backfillMs: number;
  /** How late a record may appear, and still be found by the next sync. */
  overlapMs: number;
  /** The cursor moves after each window, so a failure repeats no more than this. */
  widestMs: number;
  /** Once a day this much is read again, for what has appeared or changed later than the overlap. */
  reviewMs?: number;
}

export interface TimeWindow {
  from: Date;
  to: Date;
  /** It lies before the first sync. */
  backfill: boolean;
  /** It has been read before, and this is the daily review. */
  review: boolean;
}

/**
 * Stores all of a window. It may return an error for a part that has to be tried again: the cursor
 * then stays, but the later windows are read before that error is thrown.
 */
export type ReadWindow = (window: TimeWindow) => Promise<unknown>;

const cursorSchema = z.object({
  v: z.literal(1),
  startedAt: z.number(),
  upTo: z.number(),
  /** When `upTo` was reached. What was older than the overlap by then needs no second reading. */
  readAt: z.number().optional(),
  widthMs: z.number().optional(),
  /** What is left of the latest review. */
  review: z.object({ from: z.number(), to: z.number() }).optional(),
});
type Cursor = z.infer<typeof cursorSchema>;

const mostWindowsInWidest = 64;
/** New records wait while a window or a review is read, so neither should take much longer. */
const slowMs = minuteMs;

class WindowReader {
  private cursor: Cursor;
  // Some services take whole seconds only.
  private readonly now = Math.floor(Date.now() / 1000) * 1000;

  constructor(
    private readonly sync: Sync,
    private readonly plan: WindowPlan,
    private readonly read: ReadWindow,
  ) {
    const first = { v: 1, startedAt: this.now, upTo: this.now - plan.backfillMs };
    this.cursor = cursorSchema.parse(sync.cursor ?? first);
    // A clock that has been set back would otherwise make backfill of all that is new.
    this.cursor.startedAt = Math.min(this.cursor.startedAt, this.now);
  }

  async readNew(): Promise<void> {
    const { now, cursor, plan } = this;
    // What happens while the first windows fail is no history.
    if (this.sync.cursor === undefined) await this.save({});
    const from = Math.min(
      cursor.upTo,
      Math.min(cursor.readAt ?? cursor.upTo, now) - plan.overlapMs,
    );
    await this.readRange(from, now, false, (upTo) => ({ upTo, readAt: now }));
  }

  async review(reviewMs: number): Promise<void> {
    const { now, cursor } = this;
    const last = cursor.review ?? { from: cursor.startedAt, to: cursor.startedAt };
    const isDue = last.from >= last.to && Math.abs(now - last.to) >= dayMs;
    const [from, to] = isDue ? [-Infinity, now] : [last.from, Math.min(last.to, now)];
    await this.readRange(Math.max(from, now - reviewMs), to, true, (upTo) => ({
      review: { from: upTo, to },
    }));
  }

  /** In windows that join, of which none straddles the first sync. */
  private async readRange(
    start: number,
    end: number,
    review: boolean,
    progressOf: (upTo: number) => Partial<Cursor>,
  ): Promise<void> {
    const { startedAt } = this.cursor;
    const stopAt = review ? Date.now() + slowMs : Infinity;
    let from = Math.max(start, startedAt - this.plan.backfillMs);
    let unfinished: Error | undefined;
    while (from < end && Date.now() < stopAt) {
      const backfill = from < startedAt;
      const to = Math.min(from + this.widthMs, end, backfill ? startedAt : end);
      const rest = await this.readOne({ from: new Date(from), to: new Date(to), backfill, review });
      if (rest instanceof Error) unfinished ??= rest;
      if (!unfinished) await this.save(progressOf(to));
      from = to;
    }
    if (unfinished) throw unfinished;
  }

  /** A busy day may never be read without one failure, so windows narrow until they get through. */
  private async readOne(window: TimeWindow): Promise<unknown> {
    const beganAt = Date.now();
    const spanMs = window.to.getTime() - window.from.getTime();
    try {
      const rest = await this.read(window);
      const tookMs = Date.now() - beganAt;
      if (tookMs > slowMs) this.cursor.widthMs = spanMs / 2;
      else if (tookMs < slowMs / 2) this.cursor.widthMs = Math.max(this.widthMs, 2 * spanMs);
      return rest;
    } catch (error) {
      if (!this.sync.signal.aborted) await this.save({ widthMs: this.widthMs / 2 });
      throw error;
    }
  }

  private get widthMs(): number {
    const { widestMs } = this.plan;
    const wantedMs = Math.max(this.cursor.widthMs ?? widestMs, widestMs / mostWindowsInWidest);
    return Math.min(Math.ceil(wantedMs / 1000) * 1000, widestMs);
  }

  private save(changes: Partial<Cursor>): Promise<void> {
    this.cursor = { ...this.cursor, ...changes };
    return this.sync.saveCursor(this.cursor);
  }
}

/** For a service that is asked by time: reads what is new, and then some of the daily review. */
export async function readByWindows(sync: Sync, plan: WindowPlan, read: ReadWindow): Promise<void> {
  const reader = new WindowReader(sync, plan, read);
  await reader.readNew();
  if (plan.reviewMs !== undefined) await reader.review(plan.reviewMs);
}
