import { readable } from './log-line';

it('shows the level, place and message of a log entry', () => {
  const entry = { level: 'warn', pid: 7, message: 'Reconnecting', context: 'Kafka' };
  expect(readable(JSON.stringify(entry))).toBe('warn: Kafka: Reconnecting');
});

it.each(['guardianx: no secret', '{"level":"error","message":{"code":11}}'])('keeps %s', (line) => {
  expect(readable(line)).toBe(line);
});
