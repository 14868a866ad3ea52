import { topics } from '@guardianx/contracts';
import { IndicatorIndex, readIndicator } from '@guardianx/detection';
import { Bus, Follower } from '@guardianx/messaging';
import { eventually, openDatabase, uniqueNamespace } from '@guardianx/testing';
import { AllowList } from '../allow-list/allow-list';
import { IndicatorCollections } from '../indicators/collections';
import { EntryWriter } from '../indicators/entry-writer';
import { IndicatorStore } from '../indicators/indicator-store';
import { Distributor } from './distributor';

let database, collections, writer, store;
beforeAll(async () => {
  database = await openDatabase();
  collections = new IndicatorCollections(database.db);
  await collections.onModuleInit();
  writer = new EntryWriter(collections);
  store = new IndicatorStore(collections, writer);
});
afterAll(() => database.close());

/** Runs a distributor on an empty topic, until a reader of it finds just these values. */
async function expectDistributed(host, expected) {
  const brokers = process.env.KAFKA_BROKERS.split(',');
  const bus = new Bus({ brokers, namespace: uniqueNamespace(), partitions: 1 });
  await bus.connect();
  const index = new IndicatorIndex();
  const follower = new Follower(bus, topics.indicators, 'test', (record) => index.apply(record));
  const distributor = new Distributor(collections, writer, new AllowList(collections), bus);
  distributor.onApplicationBootstrap();
  try {
    await eventually(async () => {
      expect([await collections.changes.countDocuments(), index.serial > 0]).toEqual([0, true]);
      const hits = index.hitsOf({ fields: { host }, message: '' }, Date.now());
      expect(hits.map(({ value }) => value)).toEqual(expected);
    });
  } finally {
    await distributor.onModuleDestroy();
    await follower.stop();
    await bus.close();
  }
}

it('sends only what may be matched, and all of it again to a Kafka that has lost it', async () => {
  const terms = {
    'live.example': {},
    'revoked.example': { revoked: true },
    'expired.example': { validUntil: Date.now() - 1 },
    'pending.example': { validFrom: Date.now() + 3_600_000 },
    '10.0.0.1': {},
    '0.0.0.0/0': {},
  };
  const indicators = Object.entries(terms).map(([text, it]) => ({ ...readIndicator(text), ...it }));
  await store.replace({ id: 'feed', name: 'Feed' }, [{ id: 'a', name: 'A', indicators }]);

  await expectDistributed(Object.keys(terms), ['live.example']);
  await expectDistributed(Object.keys(terms), ['live.example']);
});
