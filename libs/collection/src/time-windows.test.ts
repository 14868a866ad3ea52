import fc from 'fast-check';
import { readByWindows } from './time-windows';

const seconds = (most) => fc.integer({ min: 1, max: most }).map((n) => n * 1000);
const plans = fc.record({
  backfillMs: seconds(500),
  overlapMs: seconds(60),
  widestMs: seconds(200),
});
const syncs = fc.array(fc.record({ afterMs: seconds(300), failsAt: fc.nat(6) }), { maxLength: 8 });
const start = 1_800_000_000_000;

afterEach(() => jest.useRealTimers());

it('reads all time in spite of failures, and again for as long as a record may be late', () =>
  fc.assert(
    fc.asyncProperty(plans, syncs, async (plan, attempts) => {
      jest.useFakeTimers({ now: start });
      const sync = { saveCursor: async (cursor) => void (sync.cursor = cursor) };
      const read = [];
      const attempt = (failsAt) =>
        readByWindows(sync, plan, async (window) => {
          if (failsAt-- === 0) throw new Error('failed');
          read.push({ ...window, at: Date.now() });
        }).catch(() => undefined);

      await attempt(1);
      for (const { afterMs, failsAt } of [...attempts, { afterMs: plan.overlapMs, failsAt: -1 }]) {
        jest.advanceTimersByTime(afterMs);
        await attempt(failsAt);
      }

      for (const { from, to, backfill } of read) {
        expect(to - from).toBeLessThanOrEqual(plan.widestMs);
        expect(backfill ? to <= start : from >= start).toBe(true);
      }
      const missed = [];
      for (let time = start - plan.backfillMs; time < Date.now() - plan.overlapMs; time += 1000) {
        const appearsAt = time + plan.overlapMs;
        if (!read.some(({ from, to, at }) => from <= time && time < to && at >= appearsAt))
          missed.push(time);
      }
      expect(missed).toEqual([]);
    }),
    { seed: 7, numRuns: 150 },
  ));
