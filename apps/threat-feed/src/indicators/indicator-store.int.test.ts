import { readIndicator } from '@guardianx/detection';
import { eventually, openDatabase } from '@guardianx/testing';
import { AllowList } from '../allow-list/allow-list';
import { LookUp } from '../look-up/look-up';
import { IndicatorCollections } from './collections';
import { EntryWriter } from './entry-writer';
import { IndicatorStore } from './indicator-store';

let database, collections, writer, store, lookUp;
beforeAll(async () => {
  database = await openDatabase();
  collections = new IndicatorCollections(database.db);
  await collections.onModuleInit();
  writer = new EntryWriter(collections);
  store = new IndicatorStore(collections, writer);
  lookUp = new LookUp(collections, new AllowList(collections));
});
afterAll(() => database.close());

const feed = (id) => ({ id, name: `Feed ${id}` });
const said = (text, terms) => ({ ...readIndicator(text), ...terms });
const report = (id, indicators, rest) => ({ id, name: `Report ${id}`, indicators, ...rest });
const serial = async () => (await collections.counters.findOne({ _id: 'serial' })).value;
const statesOf = async (text) => (await lookUp.of(text)).listings.map(({ state }) => state);

function* hosts(from, to) {
  for (let number = from; number < to; number++) yield said(`host${number}.example`);
}

it('replaces a long report, and changes nothing when that is repeated', async () => {
  const replace = (from, to) => store.replace(feed('long'), [report('list', hosts(from, to))]);
  expect(await replace(0, 4500)).toEqual({ added: 4500, changed: 0, removed: 0 });
  expect(await replace(2500, 5000)).toEqual({ added: 500, changed: 0, removed: 2500 });
  const before = [await serial(), await collections.changes.countDocuments()];
  expect(await replace(2500, 5000)).toEqual({ added: 0, changed: 0, removed: 0 });
  expect([await serial(), await collections.changes.countDocuments()]).toEqual(before);

  const pages = await Promise.all(
    [1, 2, 3].map((page) => store.ofReport('long', 'list', { page, pageSize: 1000 })),
  );
  expect(pages[0].total).toBe(2500);
  expect(pages.flatMap(({ indicators }) => indicators.map(({ value }) => value)).sort()).toEqual(
    [...hosts(2500, 5000)].map(({ value }) => value).sort(),
  );
});

it('removes nothing when a report breaks off, and ends the work when it is repeated', async () => {
  const broken = function* () {
    yield* hosts(10_000, 12_500);
    throw new Error('Cut off');
  };
  await store.replace(feed('cut'), [report('a', [said('old.example')])]);
  await expect(store.replace(feed('cut'), [report('a', broken())])).rejects.toThrow('Cut off');
  expect(await statesOf('old.example')).toEqual(['live']);

  await store.replace(feed('cut'), [report('a', hosts(10_000, 12_500))]);
  expect(await statesOf('old.example')).toEqual([]);
  expect((await store.countsByFeed()).get('cut')).toEqual({ reports: 1, indicators: 2500 });
});

it('follows an indicator through its states, and counts it as new only as it comes into force', async () => {
  const steps = [
    [{}, 'live', 1],
    [{ severity: 'high' }, 'live', 0],
    [{ revoked: true }, 'revoked', 0],
    [{ validUntil: Date.now() + 3_600_000 }, 'live', 1],
    [{ validUntil: Date.now() - 1 }, 'expired', 0],
    [{ validFrom: Date.now() + 3_600_000 }, 'pending', 0],
  ];
  for (const [terms, state, arrivals] of steps) {
    const before = await serial();
    await store.replace(feed('life'), [report('a', [said('life.example', terms)])]);
    expect([await statesOf('life.example'), (await serial()) - before]).toEqual([
      [state],
      arrivals,
    ]);
  }
  expect((await lookUp.of('life.example')).verdict).toBe('inactive');
});

it('counts an indicator as new, once, when its time has come', async () => {
  const before = await serial();
  const soon = said('soon.example', { validFrom: Date.now() + 1000 });
  await store.replace(feed('soon'), [report('a', [soon])]);
  await eventually(async () => expect(await statesOf('soon.example')).toEqual(['live']));
  await writer.admitDue();
  await writer.admitDue();
  expect(await serial()).toBe(before + 1);
});

it('keeps a value for as long as any report of any feed has it', async () => {
  const shared = [said('203.0.113.0/24')];
  await store.replace(feed('one'), [report('a', shared), report('b', shared, { severity: 'low' })]);
  await store.replace(feed('two'), [report('a', shared, { severity: 'critical' })]);
  const knownBy = async () =>
    (await lookUp.of('203.0.113[.]9')).listings.map((it) => `${it.feed.id}/${it.report.id}`);

  expect(await knownBy()).toEqual(['two/a', 'one/a', 'one/b']);
  await store.withdraw('one', ['a', 'never-there']);
  expect(await knownBy()).toEqual(['two/a', 'one/b']);
  await store.removeFeed('two');
  expect(await knownBy()).toEqual(['one/b']);
  expect((await store.countsByFeed()).has('two')).toBe(false);
});
