import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Runs `check` until it no longer throws, and gives its result. When time is up it throws the last
 * error, so an `expect` inside reports as it would outside.
 */
export async function eventually<T>(check: () => T | Promise<T>, timeoutMs = 60_000): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
    await sleep(200);
  }
}
