import { TimeShare } from './time-share';

/** The rests between pieces of work that follow each other as soon as they may. */
function restsOf(timeShare, start, durations) {
  let now = start;
  return durations.map((duration) => {
    const rest = timeShare.restAfter(now, now + duration);
    now += duration + rest;
    return rest;
  });
}

const seconds = (count, each = 1000) => Array(count).fill(each);

it('lets a few go at once, and holds a long queue to a quarter of the time', () => {
  const rests = restsOf(new TimeShare(), 0, seconds(30));
  expect(rests).toEqual([...seconds(20, 0), ...seconds(10, 3000)]);
});

it('allows the same burst again after a quiet time, however long', () => {
  const timeShare = new TimeShare();
  const first = restsOf(timeShare, 0, seconds(30));
  expect(restsOf(timeShare, 86_400_000, seconds(30))).toEqual(first);
});

it('does not rest after waiting for a service that is down', () => {
  expect(restsOf(new TimeShare(), 0, seconds(10, 20_000))).toEqual(seconds(10, 0));
});
