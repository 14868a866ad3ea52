import { severities } from '@guardianx/contracts';
import { compileQuery } from '@guardianx/detection';
import { Metrics } from '@guardianx/platform';
import { openDatabase } from '@guardianx/testing';
import { eventWith } from '@guardianx/testing/events';
import fc from 'fast-check';
import { blocksOf } from '../blocks/block';
import { BlockCatalogue } from '../search/block-catalogue';
import { listEvents } from '../search/list-events';
import { summariseEvents } from '../search/summarise-events';
import { BlockWriter } from './block-writer';
import { Retention } from './retention';

const [hour, day] = [3_600_000, 86_400_000];
const now = Date.parse('2026-03-14T12:00:00Z');
const everything = { from: 0, to: now + day };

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

it('deletes by time of receipt, so an old file that was just imported stays', async () => {
  await store([at(now - 91 * day, { message: 'received long ago' })], {
    receivedAt: now - 91 * day,
  });
  await store([at(now - 900 * day, { message: 'imported today' })]);
  await new Retention(db, { retentionDays: 90 }, new Metrics()).deleteExpired(now);
  const { logs } = await listEvents(new BlockCatalogue(blocksOf(db)), everything, {
    page: 1,
    pageSize: 10,
  });
  expect(logs.map(({ message }) => message)).toEqual(['imported today']);
});

it('sees the events that are added to a block it has cached', async () => {
  const catalogue = new BlockCatalogue(blocksOf(db));
  for (const total of [1, 2]) {
    await store([at(now - total * hour)]);
    expect((await summariseEvents(catalogue, { from: now - 3 * hour, to: now })).total).toBe(total);
  }
});

it('counts a block that spans buckets alike when it is asked again, or for a part', async () => {
  await store([at(now - 2 * hour, { severity: 'high' }), at(now - hour), at(now - hour)]);
  const catalogue = new BlockCatalogue(blocksOf(db));
  const counts = async (filter) => {
    const { histogram } = await summariseEvents(catalogue, {
      from: now - 3 * hour,
      to: now,
      ...filter,
    });
    return histogram
      .map(({ severities }) => severities.high + severities.informational)
      .filter(Boolean);
  };
  expect([await counts({ severity: 'high' }), await counts(), await counts()]).toEqual([
    [1],
    [1, 2],
    [1, 2],
  ]);
  expect([await counts({ severity: 'high' }), await counts({ from: 0 })]).toEqual([[1], [3]]);
});

it('answers as a plain filter over all events does', async () => {
  // Whole minutes, so that many events tie and many lie on the ends of a range.
  const time = fc.integer({ min: 0, max: 3 * 24 * 60 }).map((minutes) => now - minutes * 60_000);
  const event = fc.record({
    time,
    source: fc.constantFrom('fw', 'Bastion'),
    severity: fc.constantFrom(...severities),
    category: fc.constantFrom('Authentication', 'Network Security', undefined),
    message: fc.constantFrom('Login failed', 'firewall drop', 'disk full'),
    fields: fc.record({ 'user.name': fc.nat(3000).map((n) => `User${n}`) }),
  });
  const drawn = fc.sample(event, { seed: 1, numRuns: 12_000, unbiased: true });
  // Most arrive in order, and the rest late.
  const all = [
    ...drawn.slice(0, 10_000).sort((a, b) => a.time - b.time),
    ...drawn.slice(10_000),
  ].map(({ time, ...parts }) => at(time, parts));
  for (let start = 0; start < all.length; start += 400)
    await store(all.slice(start, start + 400), { partition: (start / 400) % 3 });

  const filter = fc.record(
    {
      range: fc.tuple(time, time),
      source: fc.constant('bastion'),
      severity: fc.constantFrom(...severities),
      subject: fc.constantFrom('authentication', 'network'),
      q: fc.constantFrom('DISK', 'user.name:user7', 'user.name:user7 OR drop', 'NOT login'),
    },
    { requiredKeys: ['range'] },
  );
  const words = { authentication: /auth|login/i, network: /network|firewall/i };
  const catalogue = new BlockCatalogue(blocksOf(db));

  await fc.assert(
    fc.asyncProperty(
      filter,
      fc.integer({ min: 1, max: 300 }),
      async ({ range, ...rest }, pageSize) => {
        const [from, to] = range.toSorted((a, b) => a - b);
        const matches = rest.q ? compileQuery(rest.q).matches : () => true;
        const expected = all
          .filter(({ timestamp }) => Date.parse(timestamp) >= from && Date.parse(timestamp) <= to)
          .filter(({ source }) => !rest.source || source.toLowerCase() === rest.source)
          .filter(({ severity }) => !rest.severity || severity === rest.severity)
          .filter(
            ({ category = '', message }) =>
              !rest.subject || words[rest.subject].test(`${category} ${message}`),
          )
          .filter(matches)
          .sort((a, b) => Date.parse(b.timestamp) - Date.parse(a.timestamp));

        const pages = [];
        for (const page of [1, 2])
          pages.push(await listEvents(catalogue, { from, to, ...rest }, { page, pageSize }));
        const logs = pages.flatMap((page) => page.logs);
        const byId = new Map(expected.map((event) => [event.id, event]));
        expect(pages.map(({ total }) => total)).toEqual([expected.length, expected.length]);
        expect(logs.map(({ timestamp }) => timestamp)).toEqual(
          expected.slice(0, 2 * pageSize).map(({ timestamp }) => timestamp),
        );
        expect(logs).toEqual([...new Set(logs.map(({ id }) => byId.get(id)))]);

        const { total, histogram, bucketSeconds } = await summariseEvents(catalogue, {
          from,
          to,
          ...rest,
        });
        const highTimes = expected
          .filter(({ severity }) => severity === 'high')
          .map(({ timestamp }) => Date.parse(timestamp));
        const highFrom = (start) =>
          highTimes.filter((time) => time >= start && time < start + bucketSeconds * 1000).length;
        expect(total).toBe(expected.length);
        expect(histogram.map(({ severities }) => severities.high)).toEqual(
          histogram.map(({ start }) => highFrom(Date.parse(start))),
        );
      },
    ),
    { seed: 2, numRuns: 40 },
  );
});
