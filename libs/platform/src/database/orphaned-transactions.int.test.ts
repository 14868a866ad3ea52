import { eventually, uniqueNamespace } from '@guardianx/testing';
import { MongoClient } from 'mongodb';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { OrphanedTransactions } from './orphaned-transactions';

const holdLock = `
  const [name, appName, _id] = process.argv.slice(1);
  const client = new (require('mongodb').MongoClient)(process.env.MONGODB_URI, { appName });
  const session = client.startSession();
  session.startTransaction();
  client.db(name).collection('things').deleteOne({ _id }, { session }).then(console.log);`;

it("aborts a killed replica's transaction at once, a silent one's later, and no other program's", async () => {
  const name = uniqueNamespace();
  // Buffers are promoted, as they are in every service.
  const options = { appName: name, promoteBuffers: true };
  const client = await MongoClient.connect(process.env.MONGODB_URI, options);
  const things = client.db(name).collection('things');
  const isLocked = (_id) =>
    things.updateOne({ _id }, { $inc: { n: 1 } }, { maxTimeMS: 500 }).then(
      () => false,
      () => true,
    );
  const holders = Object.entries({ killed: name, live: name, foreign: 'another program' });
  await things.insertMany(holders.map(([_id]) => ({ _id })));
  const children = holders.map(([_id, appName]) =>
    spawn(process.execPath, ['--input-type=commonjs', '-e', holdLock, name, appName, _id], {
      env: process.env,
    }),
  );
  try {
    await Promise.all(children.map(({ stdout }) => once(stdout, 'data')));
    for (const child of [children[0], children[2]]) {
      child.kill('SIGKILL');
      await once(child, 'exit');
    }
    expect(await isLocked('killed')).toBe(true);

    await eventually(async () => {
      await new OrphanedTransactions(client.db(name)).tick();
      expect(await isLocked('killed')).toBe(false);
    }, 20_000);
    expect([await isLocked('live'), await isLocked('foreign')]).toEqual([true, true]);

    const survivor = new OrphanedTransactions(client.db(name));
    await survivor.tick(0);
    await survivor.tick(19_000);
    expect(await isLocked('live')).toBe(true);
    await survivor.tick(20_000);
    await eventually(async () => expect(await isLocked('live')).toBe(false), 10_000);
    expect(await isLocked('foreign')).toBe(true);
  } finally {
    for (const child of children) child.kill('SIGKILL');
    await client.close();
  }
});
