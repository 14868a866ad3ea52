import type { DeadLetterSummary } from '@guardianx/contracts';
import type { Collection, Db } from 'mongodb';

/** A copy of the topic's record, which can be listed and marked as Kafka's cannot. */
export interface DeadLetterRecord {
  _id: string;
  v: 1;
  topic: string;
  partition: number;
  stage: string;
  reason: string;
  failedAt: Date;
  source: string | null;
  count: number;
  replayedAt?: Date;
  bytes: Buffer;
}

export const deadLettersOf = (db: Db): Collection<DeadLetterRecord> =>
  db.collection('dead-letters');

export function toSummary(letter: Omit<DeadLetterRecord, 'bytes'>): DeadLetterSummary {
  const { _id: id, stage, topic, reason, failedAt, source, count, replayedAt } = letter;
  return {
    id,
    stage,
    topic,
    reason,
    failedAt: failedAt.toISOString(),
    source,
    count,
    replayable: count > 0 && !replayedAt,
    replayedAt: replayedAt?.toISOString() ?? null,
  };
}
