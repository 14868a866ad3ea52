import { setTimeout as sleep } from 'node:timers/promises';

/** Waits, or stops waiting at once when `signal` aborts. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  // A time that has passed is no mistake, but Node 24 would warn of it.
  await sleep(Math.max(0, ms), undefined, { signal }).catch(() => undefined);
}

/** Waits for the clock's next beat, so that a process wakes once for all its work, with warm caches. */
export const nextBeat = (everyMs: number, signal?: AbortSignal): Promise<void> =>
  pause(everyMs - (Date.now() % everyMs), signal);

export const backoffMs = (failures: number): number => Math.min(3000, 100 * 2 ** failures);

export async function withDeadline<T>(work: Promise<T>, ms: number): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(new Error(`no answer within ${ms / 1000} s`)), ms);
  });
  try {
    return await Promise.race([work, deadline]);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Runs `work` one at a time. Every caller gets a run that began after its call, and all who
 * call during one run share the next.
 */
export function coalesce<T>(work: () => Promise<T>): () => Promise<T> {
  let previous: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | undefined;
  return () => {
    if (!next) {
      next = previous.then(() => {
        next = undefined;
        return work();
      });
      previous = next.catch(() => undefined);
    }
    return next;
  };
}
