import RequestQueue from 'kafkajs/src/network/requestQueue/index.js';
import { stopIdleTimerLoop } from './idle-timer-fix';

jest.useFakeTimers();

function timersAfterOneCheck(pending) {
  jest.clearAllTimers();
  const queue = new RequestQueue({ maxInFlightRequests: 0, logger: console });
  queue.pending = pending;
  queue.checkPendingRequests();
  jest.advanceTimersByTime(1000);
  return jest.getTimerCount();
}

it('lets an idle connection rest, and still serves one with requests waiting', () => {
  // When this first line fails, kafkajs has mended the fault and the fix can go.
  expect(timersAfterOneCheck([])).toBe(1);
  stopIdleTimerLoop();
  expect(timersAfterOneCheck([])).toBe(0);
  expect(timersAfterOneCheck([{}])).toBe(1);
});
