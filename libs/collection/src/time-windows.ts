import { z } from 'zod';
import type { Sync } from './connector';

export const minuteMs = 60_000;
export const hourMs = 60 * minuteMs;
export const dayMs = 24 * hourMs;

export interface WindowPlan {
  /** How far back the first sync reads. */
  backfillMs: number;
  /** How late a record may appear, and still be found. */
  overlapMs: number;
  /** The cursor moves after each window, so a failure repeats no more than this. */
  widestMs: number;
}

export interface TimeWindow {
  from: Date;
  to: Date;
  /** It lies before the first sync. */
  backfill: boolean;
}

const cursorSchema = z.object({ v: z.literal(1), startedAt: z.number(), upTo: z.number() });
type Cursor = z.infer<typeof cursorSchema>;

/** Windows that join, from a little before the cursor up to now. None straddles the first sync. */
export function* windowsOf(
  { startedAt, upTo }: Cursor,
  { backfillMs, overlapMs, widestMs }: WindowPlan,
  now: number,
): Generator<TimeWindow> {
  let from = Math.max(startedAt - backfillMs, Math.min(upTo, now) - overlapMs);
  while (from < now) {
    const backfill = from < startedAt;
    const to = Math.min(from + widestMs, now, backfill ? startedAt : now);
    yield { from: new Date(from), to: new Date(to), backfill };
    from = to;
  }
}

/** For a service that is asked by time. `read` stores all of a window, and then the cursor moves. */
export async function readByWindows(
  sync: Sync,
  plan: WindowPlan,
  read: (window: TimeWindow) => Promise<void>,
): Promise<void> {
  // Some services take whole seconds only.
  const now = Math.floor(Date.now() / 1000) * 1000;
  const first = { v: 1, startedAt: now, upTo: now - plan.backfillMs };
  const cursor = cursorSchema.parse(sync.cursor ?? first);
  for (const window of windowsOf(cursor, plan, now)) {
    await read(window);
    await sync.saveCursor({
      ...cursor,
      upTo: Math.max(window.to.getTime(), Math.min(cursor.upTo, now)),
    });
  }
}
