import { backoffMs, messageOf, pause } from '@guardianx/messaging';
import { Logger } from '@nestjs/common';
import { MongoClient, MongoServerError, type MongoClientOptions } from 'mongodb';
import { isDatabaseOutage } from './errors';

async function connectOnce(uri: string, options: MongoClientOptions): Promise<MongoClient> {
  const client = new MongoClient(uri, options);
  try {
    const { setName, isreplicaset, msg } = await client.db('admin').command({ hello: 1 });
    // A member whose set is not initiated yet says only `isreplicaset`.
    if (setName !== undefined || isreplicaset === true || msg === 'isdbgrid') return client;
    throw new Error(
      'it must be a replica set, even of one node, for its transactions. Start mongod with --replSet and run rs.initiate()',
    );
  } catch (error) {
    await client.close();
    throw error;
  }
}

/** Does not wait for a server that is down. */
export const connectDatabase = (uri: string, options: MongoClientOptions): Promise<MongoClient> =>
  connectOnce(uri, options).catch((cause: unknown) => {
    throw explained(cause, false);
  });

/** A name that does not resolve yet, or a set with no primary yet, is waited for like any outage. */
const isPassing = (error: unknown) =>
  (isDatabaseOutage(error) && !/certificate/i.test(messageOf(error))) ||
  (error instanceof MongoServerError && error.codeName === 'NotYetInitialized') ||
  /^query(Srv|Txt) /.test(messageOf(error));

/** Does `work` once MongoDB is there, and again after an outage. A refusal is thrown. */
export async function whenDatabaseIsUp<T>(
  { uri, options }: { uri: string; options: MongoClientOptions },
  work: (client: MongoClient) => Promise<T>,
): Promise<T> {
  for (let failures = 0; ; failures++) {
    let client: MongoClient | undefined;
    try {
      client = await connectOnce(uri, options);
      return await work(client);
    } catch (cause) {
      if (!isPassing(cause)) throw explained(cause, client !== undefined);
      if (failures % 10 === 0) Logger.warn(`Waiting for MongoDB: ${messageOf(cause)}`, 'MongoDB');
    } finally {
      await client?.close();
    }
    await pause(backoffMs(failures));
  }
}

function explained(cause: unknown, wasConnected: boolean): unknown {
  const said = messageOf(cause);
  if (!wasConnected)
    return new Error(`MongoDB cannot be used. Check MONGODB_URI: ${said}`, { cause });
  if (!(cause instanceof MongoServerError) || cause.codeName !== 'Unauthorized') return cause;
  // The server goes on to quote the whole command.
  const [refusal = said] = said.split(' to execute command');
  return new Error(
    `The user in MONGODB_URI needs the role readWrite on each service's database: ${refusal}`,
    { cause },
  );
}
