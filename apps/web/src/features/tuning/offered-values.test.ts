import { offeredValues } from './offered-values';

test('only values that one later event can have are chosen at first', () => {
  const offers = offeredValues({
    group: { 'host.name': 'db1', 'user.name': null },
    matched: [
      { field: 'host.name', value: 'db1' },
      { field: 'Image', value: 'a.exe' },
      { field: 'User', value: 'ann' },
      { field: 'User', value: 'bob' },
      { field: 'message', value: 'from port 4001' },
      { field: 'Script', value: 'x'.repeat(2000) },
    ],
  });
  expect(offers.map(({ value, chosen }) => [value, chosen])).toEqual([
    ['db1', true],
    ['a.exe', true],
    ['ann', false],
    ['bob', false],
    ['from port 4001', false],
  ]);
});
