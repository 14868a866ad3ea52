/** A query that cannot be run. The message says why, and at which character. */
export class QueryError extends Error {
  override readonly name = 'QueryError';

  /** `offset` counts from 0; the message counts from 1, as people do. */
  constructor(
    problem: string,
    readonly offset: number,
  ) {
    super(`${problem} (at character ${offset + 1})`);
  }
}
