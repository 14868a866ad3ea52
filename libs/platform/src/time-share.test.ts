import { TimeShare } from './time-share';

/** The rests between pieces of work that follow each other as soon as they may. */
function restsOf(timeShare, start, durations) {
  let now = start;
  return durations.map((duration) => {
    timeShare.spend(now, now + duration);
    const rest = timeShare.restMs(now + duration);
    now += duration + rest;
    return rest;
  });
}

const aQuarter = () => new TimeShare(1 / 4, 15_000);
const seconds = (count, each = 1000) => Array(count).fill(each);

it('lets a few go at once, and holds a long queue to a quarter of the time', () => {
  const rests = restsOf(aQuarter(), 0, seconds(30));
  expect(rests).toEqual([...seconds(20, 0), ...seconds(10, 3000)]);
});

it('allows the same burst again after a quiet time, however long', () => {
  const timeShare = aQuarter();
  const first = restsOf(timeShare, 0, seconds(30));
  expect(restsOf(timeShare, 86_400_000, seconds(30))).toEqual(first);
});

it('does not rest after waiting for a service that is down', () => {
  expect(restsOf(aQuarter(), 0, seconds(10, 20_000))).toEqual(seconds(10, 0));
});
