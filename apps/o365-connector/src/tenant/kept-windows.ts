import {
  dayMs,
  hourMs,
  minuteMs,
  readByWindows,
  type ReadWindow,
  type Sync,
} from '@guardianx/collection';

/**
 * Records are commonly up to 90 minutes late, and days when Microsoft has trouble. The Management
 * Activity API takes a window of a day at most.
 */
const plan = { backfillMs: 7 * dayMs, overlapMs: 2 * hourMs, widestMs: dayMs, reviewMs: 3 * dayMs };

/** For the time that a window takes to list, and for a clock that is behind Microsoft's. */
const marginMs = 10 * minuteMs;

/** Reads what is new, as far back as Microsoft keeps it. It refuses a window that starts earlier. */
export function readKeptWindows(sync: Sync, keptDays: number, read: ReadWindow): Promise<void> {
  let hasGap = false;
  return readByWindows(sync, plan, async (window) => {
    const oldest = new Date(Date.now() - keptDays * dayMs + marginMs);
    if (window.from >= oldest) return read(window);

    if (!window.backfill && !hasGap) {
      hasGap = true;
      const reason = `What had not been read from before ${oldest.toISOString()} is lost, since Microsoft keeps ${keptDays} days`;
      await sync.skipOnce([{ identity: `gap/${window.from.toISOString()}`, reason }]);
    }
    return window.to > oldest ? read({ ...window, from: oldest }) : undefined;
  });
}
