import { topics } from '@guardianx/contracts';
import { Bus } from '@guardianx/messaging';
import { eventually, openDatabase, uniqueNamespace } from '@guardianx/testing';
import { Chain } from './chain';
import { HeadStore } from './head-store';

let bus, db, entries, secret;
const closers = [];

async function connect() {
  const brokers = process.env.KAFKA_BROKERS.split(',');
  const connected = new Bus({ brokers, namespace: uniqueNamespace(), partitions: 1 });
  await connected.connect();
  // A new topic takes a moment to get its leader.
  await eventually(() => connected.endOffsets(topics.auditHead));
  return connected;
}

beforeAll(async () => (bus = await connect()));
afterAll(() => bus.close());
afterEach(() => Promise.all(closers.splice(0).map((close) => close())));

// Each secret has its own head, so the tests can share a topic.
beforeEach(async () => {
  const opened = await openDatabase();
  closers.push(opened.close);
  db = opened.db;
  entries = db.collection('entries');
  secret = crypto.randomUUID();
});

async function replica(config = { secret }, on = bus) {
  const heads = new HeadStore(on, config);
  closers.push(() => heads.onModuleDestroy());
  const chain = new Chain(db, heads, config);
  await chain.onModuleInit();
  return Object.assign(chain, { store: heads });
}

const entry = (more) => ({
  id: crypto.randomUUID(),
  event_type: 'login',
  user_id: 'u1',
  actor: 'mira@larch.example',
  ip_address: '192.0.2.1',
  user_agent: 'curl',
  outcome: 'success',
  event_details: {},
  created_at: new Date().toISOString(),
  ...more,
});
const some = (count) => Array.from({ length: count }, () => entry());
const found = async (chain, from) =>
  (await chain.verify(from)).problems.map(({ kind, sequence }) => `${kind} ${sequence}`);
const plant = async (_id) =>
  entries.insertOne({ ...(await entries.findOne({ _id: 1 })), _id, id: crypto.randomUUID() });

async function swap(a, b) {
  const [first, second] = await entries.find({ _id: { $in: [a, b] } }).toArray();
  await entries.deleteMany({ _id: { $in: [a, b] } });
  await entries.insertMany([
    { ...first, _id: b },
    { ...second, _id: a },
  ]);
}

it.each([
  ['a change', () => entries.updateOne({ _id: 3 }, { $set: { actor: 'ash' } }), ['changed 3']],
  [
    'a field of another type',
    () => entries.updateOne({ _id: 5 }, { $set: { actor: [] } }),
    ['changed 5'],
  ],
  [
    'a claim to another key',
    () => entries.updateOne({ _id: 1 }, { $set: { key: 'old' } }),
    ['changed 1'],
  ],
  ['the first gone', () => entries.deleteOne({ _id: 1 }), ['removed 1']],
  ['one in the middle gone', () => entries.deleteOne({ _id: 3 }), ['removed 3']],
  ['the last gone', () => entries.deleteOne({ _id: 5 }), ['removed 5']],
  ['the database gone', () => db.dropDatabase(), ['removed 1']],
  ['one put in between', () => plant(2.5), ['inserted 2.5']],
  ['one put at the end', () => plant(6), ['inserted 6']],
  ['one with no number', () => plant('x'), ['inserted null']],
  ['a swap', () => swap(2, 4), ['reordered 2', 'reordered 4']],
])('names %s, and still does once the chain has grown', async (_what, tamper, expected) => {
  const chain = await replica();
  await chain.append(some(5));
  expect(await chain.verify()).toMatchObject({ intact: true, checked: 5 });
  await tamper();
  expect(await found(chain)).toEqual(expected);
  await chain.append(some(3));
  expect(await found(chain)).toEqual(expected);
});

it('notices an older copy of the database after a restart, even if an old head is sent again', async () => {
  const before = await replica();
  const oldHead = await before.append(some(2));
  await before.append(some(3));
  await entries.deleteMany({ _id: { $gt: 2 } });
  await before.store.write(oldHead);

  const after = await replica();
  await after.append(some(1));
  expect((await after.verify()).problems).toMatchObject([
    { message: 'Entries 3 to 5 were removed' },
  ]);
  expect(await after.verify(6)).toMatchObject({ intact: true, checked: 1, unchecked: 2 });
  await expect(after.verify(60)).rejects.toThrow('There is no entry 60: the last is 6');
});

it('holds each entry once, however many replicas are given it at once', async () => {
  const chains = await Promise.all([replica(), replica(), replica()]);
  const shared = some(40);
  await Promise.all(
    chains.map(async (chain) => {
      for (let at = 0; at < 40; at += 8)
        await chain.append([entry(), ...shared.slice(at, at + 8), shared[at]]);
    }),
  );
  expect(await chains[0].verify()).toMatchObject({
    intact: true,
    checked: 55,
    head: { sequence: 55 },
  });
});

it('goes on from entries whose head was never published', async () => {
  const chain = await replica();
  await chain.append(some(1));
  jest.spyOn(chain.store, 'write').mockRejectedValueOnce(new Error('Kafka is down'));
  const delivery = some(2);
  await expect(chain.append(delivery)).rejects.toThrow('Kafka is down');
  expect(await chain.append(delivery)).toMatchObject({ sequence: 3 });
  expect(await found(chain)).toEqual([]);
});

it('keeps text that MongoDB would alter or refuse', async () => {
  const chain = await replica();
  await chain.append([entry({ actor: 'a\ud800\0', event_details: { '$a.\0': '\udc00', 2: 1 } })]);
  expect(await chain.verify()).toMatchObject({ intact: true, checked: 1 });
});

it('says that the secret was changed, and checks from there on', async () => {
  await (await replica()).append(some(3));
  const chain = await replica({ secret: crypto.randomUUID() });
  await chain.append(some(1));
  expect(await entries.findOne({ _id: 4 })).toMatchObject({ event_type: 'audit_secret_changed' });
  expect(await chain.verify()).toMatchObject({ intact: true, checked: 2, unchecked: 3 });
});

it('says that Kafka has lost the head', async () => {
  await (await replica()).append(some(2));
  const emptyKafka = await connect();
  const chain = await replica({ secret }, emptyKafka);
  expect(await chain.verify()).toMatchObject({ intact: true, checked: 3 });
  expect(await entries.findOne({ _id: 3 })).toMatchObject({ event_type: 'audit_head_lost' });
  await chain.store.onModuleDestroy();
  await emptyKafka.close();
});
