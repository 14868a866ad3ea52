import { Random } from '../../random';
import { flatBelow, isFlat, secondHalf } from './growth';

const minuteMs = 60_000;

function judge(sizeAt) {
  const random = new Random(3);
  const samples = Array.from({ length: 121 }, (_, at) => [
    (at * minuteMs) / 6,
    80 + sizeAt(at / 6) + 2 * random.next(),
  ]);
  return isFlat(secondHalf(samples, 0, 20 * minuteMs), flatBelow.kept);
}

it.each([
  ['noise', () => 0],
  ['a cache that fills early', (minute) => Math.min(minute, 8) * 20],
  ['a spike near the end', (minute) => (minute > 19.5 ? 200 : 0)],
])('takes %s for flat', (_, sizeAt) => {
  expect(judge(sizeAt)).toBe(true);
});

it.each([
  ['eight bytes an event', (minute) => (minute * 60_000 * 8) / 2 ** 20],
  ['steps', (minute) => Math.floor(minute / 3) * 2],
  ['growth behind a full cache', (minute) => Math.min(minute, 8) * 20 + minute / 2],
])('takes %s for a leak', (_, sizeAt) => {
  expect(judge(sizeAt)).toBe(false);
});

it('does not pass a process that was hardly sampled', () => {
  expect(isFlat([], flatBelow.kept)).toBe(false);
});
