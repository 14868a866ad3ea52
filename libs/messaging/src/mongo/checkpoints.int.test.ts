import { openDatabase } from '@guardianx/testing';
import { Checkpoints } from './checkpoints';

let db, close;
beforeEach(async () => ({ db, close } = await openDatabase()));
afterEach(() => close());

const from = (partition, offset, receivedAt = offset) => ({
  origin: { partition, offset, receivedAt },
});
const newReplica = () => new Checkpoints(db, 'test', async () => ({}));
const written = async () =>
  (await db.collection('effects').find().toArray()).map(({ name }) => name);

function apply(replica, values, afterWrite = () => undefined) {
  const delivery = {
    partition: 0,
    assigned: [0],
    records: values.map((value, offset) => ({ offset, value })),
  };
  return replica.apply(delivery, async (unseen, _state, session) => {
    const effects = unseen.map(({ origin }) => ({ name: `${origin.partition}:${origin.offset}` }));
    await db.collection('effects').insertMany(effects, { session });
    afterWrite();
    return () => undefined;
  });
}

it('applies a record once, however it is replayed or cut', async () => {
  await apply(newReplica(), [from(0, 1), from(0, 2), from(1, 1), from(0, 2)]);
  await apply(newReplica(), [from(0, 2), from(1, 1), from(0, 3), from(1, 2)]);
  expect(await written()).toEqual(['0:1', '0:2', '1:1', '0:3', '1:2']);
});

it('writes neither the effects nor the marks of a failed attempt', async () => {
  const replica = newReplica();
  const fail = () => {
    throw new Error('failed');
  };
  await expect(apply(replica, [from(0, 1)], fail)).rejects.toThrow('failed');
  await apply(replica, [from(0, 1)]);
  expect(await written()).toEqual(['0:1']);
});

it('refuses a former owner, which then finds its work done', async () => {
  const former = newReplica();
  await apply(former, [from(0, 1)]);
  await apply(newReplica(), [from(0, 2)]);
  await expect(apply(former, [from(0, 2)])).rejects.toThrow('Another replica has claimed');
  await apply(former, [from(0, 2)]);
  expect(await written()).toEqual(['0:1', '0:2']);
});

it('does not take a recreated topic for a replay', async () => {
  const replica = newReplica();
  await apply(replica, [from(0, 500, 1000)]);
  await apply(replica, [from(0, 0, 2000), from(0, 1, 2000), from(0, 1, 2000)]);
  expect(await written()).toEqual(['0:500', '0:0', '0:1']);
});
