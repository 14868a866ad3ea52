import {
  dayMs,
  hourMs,
  minuteMs,
  readByWindows,
  type Sync,
  type TimeWindow,
} from '@guardianx/collection';
import { skipOnce } from './records';

/** Records are commonly up to 90 minutes late. The Management Activity API takes a day at most. */
const plan = { backfillMs: 7 * dayMs, overlapMs: 2 * hourMs, widestMs: dayMs };

/** For the time that a window takes to list, and for a clock that is behind Microsoft's. */
const marginMs = 10 * minuteMs;

/** Reads what is new, as far back as Microsoft keeps it. It refuses a window that starts earlier. */
export function readKeptWindows(
  sync: Sync,
  keptDays: number,
  read: (window: TimeWindow) => Promise<void>,
): Promise<void> {
  return readByWindows(sync, plan, async (window) => {
    const oldest = new Date(Date.now() - keptDays * dayMs + marginMs);
    if (window.from >= oldest) return read(window);

    if (window.to > oldest) await read({ ...window, from: oldest });
    if (window.backfill) return;
    const reason = `What came before ${oldest.toISOString()} is lost, since Microsoft keeps ${keptDays} days`;
    await skipOnce(sync, [{ identity: `gap/${window.from.toISOString()}` }], reason);
  });
}
