import { formatAgo, formatGap, formatSeconds, formatSpan, formatTime } from './format';

test.each([
  [-500, '0s ago'],
  [59_999, '59s ago'],
  [60_000, '1m ago'],
  [3_600_000, '1h ago'],
  [200_000_000, '2d ago'],
])('%d ms is %s', (elapsed, text) => expect(formatAgo(elapsed)).toBe(text));

test.each([
  [0, '0ms'],
  [999, '999ms'],
  [59_999, '59s'],
  [185_000, '3m 5s'],
])('a gap of %d ms is %s', (gap, text) => expect(formatGap(gap)).toBe(text));

test('a window is never rounded', () => {
  expect([90, 300, 5400, 86_400].map(formatSeconds)).toEqual(['90s', '5m', '90m', '1d']);
});

test('a span names its day once', () => {
  expect(formatSpan('2026-03-04T09:00', '2026-03-04T10:05')).toBe(
    '2026-03-04 09:00:00 to 10:05:00',
  );
  expect(formatSpan('2026-03-04T09:00', '2026-03-05T09:00')).toBe(
    '2026-03-04 09:00:00 to 2026-03-05 09:00:00',
  );
});

test('text that is no time is shown as it is', () => {
  expect(formatTime('yesterday')).toBe('yesterday');
});
