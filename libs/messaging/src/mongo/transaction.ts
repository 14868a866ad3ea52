import type { ClientSession, Db } from 'mongodb';

/** `work` runs again after a write conflict, so it must change nothing outside the database. */
export function inTransaction<T>(db: Db, work: (session: ClientSession) => Promise<T>): Promise<T> {
  return db.client.withSession((session) =>
    session.withTransaction(work, { writeConcern: { w: 'majority' }, timeoutMS: 20_000 }),
  );
}
