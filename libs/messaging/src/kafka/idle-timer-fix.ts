// @ts-expect-error kafkajs has no types for its internals.
import RequestQueue from 'kafkajs/src/network/requestQueue/index.js';

interface Queue {
  pending: unknown[];
  scheduleCheckPendingRequests: (this: Queue) => void;
}

/**
 * kafkajs 2.2.4 re-arms a timer with a negative delay for as long as a connection lives, which
 * wakes an idle process about 900 times a second. The timer has work only while requests wait.
 */
export function stopIdleTimerLoop(): void {
  const queue = (RequestQueue as { prototype: Queue }).prototype;
  const schedule = queue.scheduleCheckPendingRequests;
  queue.scheduleCheckPendingRequests = function () {
    if (this.pending.length > 0) schedule.call(this);
  };
}
