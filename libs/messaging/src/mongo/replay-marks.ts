import type { Origin } from '@guardianx/contracts';

/** For each raw partition: the last offset that was applied, and the latest receipt among them. */
export type Marks = Record<string, { offset: number; receivedAt: number }>;

/**
 * Leaves out what an earlier stage produced a second time, or Kafka delivered a second time.
 * A low offset with a newer receipt is no replay: the raw topic was recreated and counts afresh.
 */
export function skipReplays<T extends { origin: Origin }>(
  before: Marks,
  records: T[],
): { unseen: T[]; marks: Marks } {
  const marks = { ...before };
  const unseen = records.filter(({ origin: { partition, offset, receivedAt } }) => {
    const mark = marks[partition];
    if (mark && offset <= mark.offset && receivedAt <= mark.receivedAt) return false;
    marks[partition] = { offset, receivedAt: Math.max(receivedAt, mark?.receivedAt ?? 0) };
    return true;
  });
  return { unseen, marks };
}
