import { messageOf } from '@guardianx/contracts';

/** Kafka did not acknowledge in time. What was sent may or may not have been kept. */
export class KafkaUnavailableError extends Error {
  constructor(cause: unknown) {
    super(`Kafka is unavailable: ${messageOf(cause)}`, { cause });
  }
}

/** No retry can help this record, so it goes to the dead letters. */
export class UnusableRecordError extends Error {}

/** Faults of the data or the code. Anything else is taken for a passing fault of a server. */
export function isPermanent(error: unknown): boolean {
  return (
    error instanceof UnusableRecordError ||
    (error instanceof Error &&
      [
        'TypeError',
        'RangeError',
        'ReferenceError',
        'SyntaxError',
        'BSONError',
        'ZodError',
      ].includes(error.name))
  );
}

export { messageOf };
