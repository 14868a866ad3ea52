import { endArgument } from './options';
import { requestOf } from './request';

test.each([
  ['a OR b', 'c', '(a OR b) AND c'],
  ['a', '-a', 'a AND -a'],
  ['C:\\Temp\\', 'b', 'C:\\Temp\\\\ AND b'],
  ['a', 'b) OR (c', 'b) OR (c'],
  [' ', 'b', 'b'],
  [undefined, 'b', 'b'],
  ['a', undefined, 'a'],
])('narrows the saved query %s by %s', (q, query, both) => {
  expect(requestOf(query, {}, { q }, 0).filter.q).toBe(both);
});

test('ends a range with the last instant of a date', () => {
  expect(['2026-03-14', '2026-03-14T09:00:00Z'].map(endArgument)).toEqual([
    '2026-03-14T23:59:59.999Z',
    '2026-03-14T09:00:00Z',
  ]);
});
