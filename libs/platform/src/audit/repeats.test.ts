import { Repeats } from './repeats';

it('admits one of a kind each minute, and tells the next how many it held back', () => {
  const repeats = new Repeats();
  const seconds = [0, 1, 59, 60, 200];
  expect(seconds.map((second) => repeats.admit('one', second * 1000))).toEqual([
    0,
    undefined,
    undefined,
    2,
    0,
  ]);
  expect(repeats.admit('another', 200_000)).toBe(0);
});
