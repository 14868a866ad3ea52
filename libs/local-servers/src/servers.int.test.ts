import { removeFolder, temporaryFolder } from '@guardianx/testing';
import { MongoClient } from 'mongodb';
import { join } from 'node:path';
import { processesOf, Supervisor } from './processes/supervisor';
import { startServers } from './servers';

let folder, supervisor;

beforeEach(async () => {
  folder = await temporaryFolder();
});

afterEach(async () => {
  await supervisor.stop();
  await removeFolder(folder);
});

async function start(outside = {}) {
  const dataDir = join(folder, 'Données, old & new');
  supervisor = await Supervisor.open(dataDir, { note: () => undefined });
  return startServers(supervisor, outside);
}

async function writeAndCount(uri) {
  const client = new MongoClient(uri);
  try {
    const starts = client.db('test').collection('starts');
    await client.withSession((session) =>
      session.withTransaction(() => starts.insertOne({}, { session })),
    );
    return await starts.countDocuments();
  } finally {
    await client.close();
  }
}

it('comes back on other ports with its data, in a folder with an awkward name', async () => {
  const first = await start();
  expect(await writeAndCount(first.MONGODB_URI)).toBe(1);
  await supervisor.stop();

  const second = await start();
  expect(second.KAFKA_BROKERS).not.toBe(first.KAFKA_BROKERS);
  expect(second.MONGODB_URI).not.toBe(first.MONGODB_URI);
  expect(await writeAndCount(second.MONGODB_URI)).toBe(2);
});

it('starts no server that the operator has named', async () => {
  const { KAFKA_BROKERS, MONGODB_URI } = process.env;
  expect(await start({ KAFKA_BROKERS, MONGODB_URI })).toEqual({ KAFKA_BROKERS, MONGODB_URI });
  expect(processesOf(supervisor.dataDir)).toEqual([]);
});
