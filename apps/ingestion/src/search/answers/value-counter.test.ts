import { ValueCounter } from './value-counter';

it('puts the rarest first when asked, and counts a list once for each different element', () => {
  const counter = new ValueCounter('tag', 1);
  for (const value of ['b', ['a', 'b', 'b'], 'c', 7, '7', [], undefined]) counter.add(value, 1);
  expect(counter.top(3, 'least')).toEqual({
    field: 'tag',
    values: [
      { value: 'a', count: 1 },
      { value: 'c', count: 1 },
      { value: '7', count: 2 },
    ],
    distinct: 4,
    missing: 2,
    isExact: true,
  });
});

it('keeps the common values among more than it can hold, and says that it is not exact', () => {
  const counter = new ValueCounter('id', 1000);
  for (let n = 0; n < 10_000; n++) counter.add(n % 10 === 0 ? 'common' : `once-${n}`, 1);
  const { values, distinct, isExact } = counter.top(1, 'most');
  expect([values, isExact]).toEqual([[{ value: 'common', count: 1000 }], false]);
  expect(distinct).toBeLessThan(9001);
});
