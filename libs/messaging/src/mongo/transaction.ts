import { MongoOperationTimeoutError, type ClientSession, type Db } from 'mongodb';

/** The driver would go on retrying for two minutes, far longer than a caller will wait. */
const retryForMs = 10_000;

/** `work` runs again after a write conflict, so it must change nothing outside the database. */
export function inTransaction<T>(db: Db, work: (session: ClientSession) => Promise<T>): Promise<T> {
  const deadline = Date.now() + retryForMs;
  const attempt = (session: ClientSession) =>
    Date.now() < deadline
      ? work(session)
      : Promise.reject(
          new MongoOperationTimeoutError('MongoDB did not complete a transaction in time'),
        );
  return db.client.withSession((session) =>
    session.withTransaction(attempt, { writeConcern: { w: 'majority' } }),
  );
}
