import fc from 'fast-check';
import { dayMs, hourMs, minuteMs, readByWindows } from './time-windows';

const seconds = (most) => fc.integer({ min: 1, max: most }).map((n) => n * 1000);
const plans = fc.record({
  backfillMs: seconds(500),
  overlapMs: seconds(60),
  widestMs: seconds(200),
});
const syncs = fc.array(fc.record({ afterMs: seconds(300), failsAt: fc.nat(6) }), { maxLength: 8 });
const start = 1_800_000_000_000;

function newSync(cursor) {
  const { signal } = new AbortController();
  const sync = { signal, cursor, saveCursor: async (saved) => void (sync.cursor = { ...saved }) };
  return sync;
}

afterEach(() => jest.useRealTimers());

it('reads all time in spite of failures, and again for as long as a record may be late', () =>
  fc.assert(
    fc.asyncProperty(plans, syncs, async (plan, attempts) => {
      jest.useFakeTimers({ now: start });
      const sync = newSync();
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

describe('a week of a service', () => {
  const plan = {
    backfillMs: 7 * dayMs,
    overlapMs: 2 * hourMs,
    widestMs: dayMs,
    reviewMs: 3 * dayMs,
  };
  const inHours = ({ from, to }) => [(from - start) / hourMs, (to - start) / hourMs];
  /** The windows of one sync, in hours from the start. */
  async function windowsOf(sync, read = () => undefined) {
    const windows = [];
    await readByWindows(sync, plan, async (window) => {
      windows.push(inHours(window));
      return read(window);
    });
    return windows;
  }
  beforeEach(() => jest.useFakeTimers({ now: start }));

  it('is read to its end, though no sync gets through more than an hour of it', async () => {
    const sync = newSync();
    for (let attempt = 0; attempt < 500 && !(sync.cursor?.upTo > start - 2 * hourMs); attempt++) {
      let leftMs = hourMs;
      await windowsOf(sync, ({ from, to }) => {
        if ((leftMs -= to - from) < 0) throw new Error('throttled');
      }).catch(() => undefined);
    }
    expect(sync.cursor.upTo).toBeGreaterThan(start - 2 * hourMs);
  });

  it('takes wide windows again once an outage is over', async () => {
    const sync = newSync();
    for (let attempt = 0; attempt < 50; attempt++)
      await windowsOf(sync, () => Promise.reject(new Error('down'))).catch(() => undefined);
    expect((await windowsOf(sync)).length).toBeLessThan(15);
  });

  it('calls nothing backfill that happened while the first syncs failed', async () => {
    const sync = newSync();
    await expect(windowsOf(sync, () => new Error('a part'))).rejects.toThrow('a part');
    jest.advanceTimersByTime(hourMs);
    const live = [];
    await windowsOf(sync, (window) => window.backfill || live.push(inHours(window)));
    expect(live).toEqual([[0, 1]]);
  });

  it('reads on past a window that is unfinished, and comes back to it', async () => {
    const sync = newSync();
    const read = jest.fn((window) => inHours(window)[0] === -72 && new Error('a part'));
    await expect(windowsOf(sync, read)).rejects.toThrow('a part');
    expect(read).toHaveBeenCalledTimes(7);
    expect((await windowsOf(sync))[0]).toEqual([-72, -48]);
  });

  it('reviews three days once a day, giving way to what is new', async () => {
    const sync = newSync({ v: 1, startedAt: start - 9 * dayMs, upTo: start });
    const slowly = () => jest.advanceTimersByTime(minuteMs / 2);
    expect(await windowsOf(sync, slowly)).toEqual([
      [-2, 0],
      [-72, -48],
      [-48, -24],
    ]);
    jest.setSystemTime(start + hourMs);
    expect(await windowsOf(sync)).toEqual([
      [-2, 1],
      [-24, 0],
    ]);
    expect(await windowsOf(sync)).toEqual([[-1, 1]]);
    jest.setSystemTime(start + dayMs);
    expect((await windowsOf(sync)).slice(-3).flat()).toEqual([-48, -24, -24, 0, 0, 24]);
  });

  it('goes on after the clock is set back', async () => {
    const sync = newSync({ v: 1, startedAt: start + dayMs, upTo: start + dayMs });
    await windowsOf(sync);
    jest.advanceTimersByTime(hourMs);
    const read = jest.fn();
    expect((await windowsOf(sync, read)).at(-1)).toEqual([0, 1]);
    expect(read.mock.lastCall[0].backfill).toBe(false);
  });
});
