import { MongoClient, type Db } from 'mongodb';
import { uniqueNamespace } from './instance';

/** An empty database on the test run's MongoDB, or the named one of a running instance. */
export async function openDatabase(
  name = uniqueNamespace(),
): Promise<{ db: Db; close: () => Promise<void> }> {
  const options = { ignoreUndefined: true, promoteBuffers: true };
  const client = await MongoClient.connect(process.env.MONGODB_URI ?? '', options);
  return { db: client.db(name), close: () => client.close() };
}
