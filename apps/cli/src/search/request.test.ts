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

test('counts the least common values where the option or the saved search says so', () => {
  const sortOf = (options, saved) => requestOf('', options, saved, 0).sort;
  expect([sortOf({ least: true }, {}), sortOf({}, { sort: 'least' }), sortOf({}, {})]).toEqual([
    'least',
    'least',
    undefined,
  ]);
});

test('ends a range with the last instant of a date', () => {
  expect(['2026-03-14', '2026-03-14T09:00:00Z'].map(endArgument)).toEqual([
    '2026-03-14T23:59:59.999Z',
    '2026-03-14T09:00:00Z',
  ]);
});
