import { Metrics } from '@guardianx/platform';
import { openDatabase } from '@guardianx/testing';
import { eventWith } from '@guardianx/testing/events';

import { blockColumnsOf, blocksOf } from '../blocks/block';
import { decodeBlock } from '../blocks/read-rows';
import { RetentionSettings } from '../retention/retention-settings';
import { BlockWriter } from './block-writer';
import { Retention } from './retention';

const day = 86_400_000;
const now = Date.parse('2026-03-14T12:00:00Z');

let db, close, writer, offset;
beforeEach(async () => {
  ({ db, close } = await openDatabase());
  writer = new BlockWriter(db);
  await writer.onModuleInit();
  offset = 0;
});
afterEach(() => close());

const at = (time, parts) => eventWith({ timestamp: new Date(time).toISOString(), ...parts });
const many = (count, time = now) => Array.from({ length: count }, () => at(time));
const blockSizes = async () =>
  (await blocksOf(db).find().sort({ count: -1 }).toArray()).map(({ count }) => count);

function store(events, { partition = 0, receivedAt = now } = {}) {
  const value = { origin: { partition, offset: ++offset, receivedAt }, demo: false, events };
  return writer.write({ partition, assigned: [0, 1, 2], records: [{ offset, value }] });
}

it('fills a block from a trickle, across a restart', async () => {
  for (let count = 0; count < 3; count++) await store(many(10));
  writer = new BlockWriter(db);
  await store(many(1000));
  expect(await blockSizes()).toEqual([1000, 30]);
});

it('caps a block in bytes', async () => {
  await store(Array.from({ length: 6 }, () => at(now, { message: 'x'.repeat(256 * 1024) })));
  expect(await blockSizes()).toEqual([4, 2]);
});

it('keeps old events apart from new ones, without a block for each stray', async () => {
  const strays = Array.from({ length: 40 }, (_, days) => at(now - (days + 10) * day));
  await store([...many(100), ...strays, ...many(60, now - 5 * day), ...many(100)]);
  expect(await blockSizes()).toEqual([200, 60, 40]);
});

it('keeps events and dead letters for as long as was chosen, in place of the default', async () => {
  for (const age of [200, 100, 1])
    await store([at(now - age * day)], { receivedAt: now - age * day });
  const letters = db.collection('dead-letters');
  await letters.insertMany([3, 1].map((age) => ({ failedAt: new Date(now - age * day) })));
  const settings = new RetentionSettings(db, { retentionDays: 90 });
  const leftAfter = async (choices) => {
    await settings.update(choices);
    await new Retention(db, settings, new Metrics()).deleteExpired(now);
    return [await blocksOf(db).countDocuments(), await letters.countDocuments()];
  };
  expect(await leftAfter({ events: 150 })).toEqual([2, 2]);
  expect(await leftAfter({ deadLetters: 2 })).toEqual([2, 1]);
  expect(await leftAfter({ events: null })).toEqual([1, 1]);
});

it('deletes by time of receipt, so an old file that was just imported stays', async () => {
  await store([at(now - 91 * day, { message: 'received long ago' })], {
    receivedAt: now - 91 * day,
  });
  await store([at(now - 900 * day, { message: 'imported today' })]);
  await new Retention(
    db,
    new RetentionSettings(db, { retentionDays: 90 }),
    new Metrics(),
  ).deleteExpired(now);
  const [headers, columns] = await Promise.all(
    [blocksOf(db), blockColumnsOf(db)].map((it) => it.find().toArray()),
  );
  expect([headers.length, columns.length]).toEqual([1, 1]);
  expect(decodeBlock({ ...headers[0], ...columns[0] })).toMatchObject([
    { message: 'imported today' },
  ]);
});
