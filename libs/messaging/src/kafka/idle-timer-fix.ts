// @ts-expect-error kafkajs has no types for its internals.
import RequestQueue from 'kafkajs/src/network/requestQueue/index.js';

interface Request {
  sentAt: number;
  requestTimeout: number;
  timeoutRequest: () => void;
}

interface Queue {
  pending: unknown[];
  inflight: Map<number, Request>;
  /** kafkajs clears it when the connection ends. */
  requestTimeoutIntervalId?: NodeJS.Timeout;
  scheduleCheckPendingRequests: (this: Queue) => void;
  scheduleRequestTimeoutCheck: (this: Queue) => void;
}

/** Timeouts are tens of seconds. */
const lookEveryMs = 3000;

function failOverdue({ inflight }: Queue): void {
  const now = Date.now();
  for (const request of inflight.values())
    if (request.sentAt + request.requestTimeout < now) request.timeoutRequest();
}

/** kafkajs 2.2.4 has two timers for each connection, which keep an idle process awake. */
export function stopIdleTimerLoop(): void {
  const queue = (RequestQueue as { prototype: Queue }).prototype;

  // One is re-armed with a negative delay, about 900 times a second. It has work only while requests wait.
  const schedule = queue.scheduleCheckPendingRequests;
  queue.scheduleCheckPendingRequests = function () {
    if (this.pending.length > 0) schedule.call(this);
  };

  // The other looks for overdue requests ten times a second.
  queue.scheduleRequestTimeoutCheck = function () {
    clearInterval(this.requestTimeoutIntervalId);
    this.requestTimeoutIntervalId = setInterval(failOverdue, lookEveryMs, this).unref();
  };
}
