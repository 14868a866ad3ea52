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

it('still fails a request that gets no answer', () => {
  stopIdleTimerLoop();
  const queue = new RequestQueue({ logger: console });
  const request = { sentAt: Date.now(), requestTimeout: 30_000, timeoutRequest: jest.fn() };
  queue.inflight.set(1, request);
  queue.scheduleRequestTimeoutCheck();

  jest.advanceTimersByTime(30_000);
  expect(request.timeoutRequest).not.toHaveBeenCalled();
  jest.advanceTimersByTime(3000);
  expect(request.timeoutRequest).toHaveBeenCalled();
});
