import { OutboundError } from '@guardianx/platform';

/** Past so many, it is the service that is broken and not a part of it. */
const mostFailures = 20;

/** Does the work for each item, so that a broken one holds up no other, then throws the first failure. */
export async function tryEach<T>(
  items: Iterable<T>,
  signal: AbortSignal,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const failures: unknown[] = [];
  for (const item of items) {
    try {
      await work(item);
    } catch (error) {
      const mustWait = error instanceof OutboundError && error.answer.retryAfterMs !== undefined;
      if (mustWait || signal.aborted) throw error;
      if (failures.push(error) >= mostFailures) break;
    }
  }
  if (failures.length > 0) throw failures[0];
}
