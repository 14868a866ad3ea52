import fc from 'fast-check';
import { paced } from './paced';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

async function runsFor(gaps, duration) {
  const starts = [];
  const signal = paced(() => {
    starts.push(performance.now());
    return new Promise((resolve) => setTimeout(resolve, duration));
  }, 1000);

  const signals = [];
  for (const gap of gaps) {
    await jest.advanceTimersByTimeAsync(gap);
    signals.push(performance.now());
    signal();
  }
  await jest.runAllTimersAsync();
  return { starts, signals };
}

test('a burst costs one run at once and one after it', async () => {
  const { starts, signals } = await runsFor(Array(50).fill(1), 100);
  expect(starts).toEqual([signals[0], signals[0] + 1100]);
});

test('runs keep their distance, and one follows the last signal', async () => {
  const gaps = fc.array(fc.nat(1500), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(gaps, fc.nat(4000), async (gaps, duration) => {
      const { starts, signals } = await runsFor(gaps, duration);
      expect(starts.at(-1)).toBeGreaterThanOrEqual(signals.at(-1));
      for (let run = 1; run < starts.length; run++) {
        const rest = starts[run] - starts[run - 1] - duration;
        expect(rest).toBeGreaterThanOrEqual(Math.max(1000, duration));
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});
