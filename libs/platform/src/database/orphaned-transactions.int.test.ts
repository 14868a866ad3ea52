import { freePort, prepareMongodb, Supervisor } from '@guardianx/local-servers';
import { eventually, removeFolder, temporaryFolder, uniqueNamespace } from '@guardianx/testing';
import { MongoClient } from 'mongodb';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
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

/** The least that a router needs: its configuration and one shard. Gives the router's URI. */
async function startShardedCluster(supervisor, progress) {
  const startSet = async (role) => {
    const { address, program } = await prepareMongodb(join(supervisor.dataDir, role), progress);
    const args = program.args.map((it) => it.replace(/^--replSet=.*/, `--replSet=${role}`));
    await supervisor.start({
      ...program,
      name: role,
      args: [...args, `--${role}`],
      probe: undefined,
    });
    const { host } = new URL(address);
    await commandAt(address, { replSetInitiate: { _id: role, members: [{ _id: 0, host }] } });
    return { program, name: `${role}/${host}` };
  };
  const [config, shard] = await Promise.all(['configsvr', 'shardsvr'].map(startSet));
  const port = await freePort();
  await supervisor.start({
    ...config.program,
    name: 'router',
    command: config.program.command.replace(/mongod$/, 'mongos'),
    args: [
      `--configdb=${config.name}`,
      '--bind_ip=127.0.0.1',
      `--port=${port}`,
      '--nounixsocket',
      '--setParameter=mongosShutdownTimeoutMillisForSignaledShutdown=0',
    ],
    probe: undefined,
  });
  const uri = `mongodb://127.0.0.1:${port}`;
  await commandAt(uri, { addShard: shard.name });
  return uri;
}

async function commandAt(uri, command) {
  const client = new MongoClient(uri);
  await client
    .db('admin')
    .command(command)
    .finally(() => client.close());
}

it("aborts a silent transaction behind a sharded cluster's router, and not one that has ended", async () => {
  const [folder, progress] = [await temporaryFolder(), { note: () => undefined }];
  const supervisor = await Supervisor.open(folder, progress);
  let client;
  try {
    const uri = await startShardedCluster(supervisor, progress);
    client = new MongoClient(uri, { appName: 'sharded', monitorCommands: true });
    const killed = [];
    client.on('commandStarted', ({ command }) => killed.push(...(command.killSessions ?? [])));
    const things = await client.db('sharded').createCollection('things');
    const [ended, silent] = [client.startSession(), client.startSession()];
    for (const session of [ended, silent]) {
      session.startTransaction();
      await things.insertOne({}, { session });
    }
    await ended.commitTransaction();

    const survivor = new OrphanedTransactions(client.db('sharded'));
    await survivor.tick(0);
    await survivor.tick(20_000);
    expect(killed.map(({ id }) => String(id))).toEqual([String(silent.id.id.toUUID())]);
  } finally {
    await client?.close();
    await supervisor.stop();
    await removeFolder(folder);
  }
}, 180_000);
