import { spanOf } from './buckets';

const at = (clock) => `2026-03-14T${clock}Z`;
const bar = (start, end) => ({ start: Date.parse(at(start)), end: Date.parse(at(end)) });
const counted = { from: at('09:00:30.000'), to: at('09:02:10.000') };

test("a bar's range stops short of the next bar", () => {
  const middle = bar('09:01', '09:02');
  expect(spanOf(middle, middle, counted)).toEqual({
    from: at('09:01:00.000'),
    to: at('09:01:59.999'),
  });
});

test('a drag in either direction stays inside what was counted', () => {
  const [first, last] = [bar('09:00', '09:01'), bar('09:02', '09:03')];
  expect(spanOf(first, last, counted)).toEqual(counted);
  expect(spanOf(last, first, counted)).toEqual(counted);
});
