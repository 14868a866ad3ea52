import { severities, structureColumnsOf, textColumnsOf } from '@guardianx/contracts';
import { compileQuery, fieldReader } from '@guardianx/detection';
import { pack } from '@guardianx/platform/packing';
import { openDatabase } from '@guardianx/testing';
import { anyEvent, anyTime, at, fieldNames, iso, minute, now } from '@guardianx/testing/searches';
import fc from 'fast-check';
import { blockColumnsOf, blocksOf } from '../blocks/block';
import { bloomFilterOf } from '../blocks/bloom-filter';
import { encodeBlock } from '../blocks/encode-block';
import { BlockWriter } from '../store/block-writer';
import { deleteBlocks } from '../store/delete-blocks';
import { answers } from './answers';
import { EventStore } from './engine/scan';
import { SearchRun } from './engine/search-run';
import { queriesOn } from './test-queries';

const hour = 60 * minute;
const everything = { from: iso(0), to: iso(now + hour) };

let db, close, writer, store, offset;
beforeEach(async () => {
  ({ db, close } = await openDatabase());
  [writer, store, offset] = [new BlockWriter(db), new EventStore(db), 0];
  await writer.onModuleInit();
});
afterEach(() => close());

function write(events, partition = 0) {
  const value = { origin: { partition, offset: ++offset, receivedAt: now }, demo: false, events };
  return writer.write({ partition, assigned: [0, 1, 2], records: [{ offset, value }] });
}

/** As the first release wrote them. */
function writeInFirstFormat(events) {
  const { count, minTime, maxTime, facets, columns } = encodeBlock(events);
  const terms = events.flatMap(({ fields }) =>
    ['source.ip', 'user.name'].flatMap((field) =>
      field in fields ? [`${field}=${fields[field].toLowerCase()}`] : [],
    ),
  );
  return blocksOf(db).insertOne({
    ...{ v: 1, count, minTime, maxTime, facets, terms: bloomFilterOf(terms) },
    ...{ partition: 0, slot: 'real', isFull: false, demo: false, receivedAt: new Date(now) },
    columns: {
      index: columns.index,
      text: pack(textColumnsOf(events)),
      structure: pack(structureColumnsOf(events)),
    },
  });
}

const ask = (question, query, run = new SearchRun()) =>
  answers[question](store, { order: 'newest', limit: 50, sort: 'most', ...query }, run);

/** Runs out of time after so many steps, whatever the clock says. */
class ShortRun extends SearchRun {
  constructor(steps) {
    super();
    this.steps = steps;
  }
  get isPauseDue() {
    return true;
  }
  async pause() {
    this.isOverdue = --this.steps < 0;
  }
}

async function* pagesOf(query, stepsPerPage = Infinity) {
  for (let cursor, steps = stepsPerPage; cursor !== null;) {
    const page = await ask('events', { ...query, cursor }, new ShortRun(steps));
    steps = page.logs.length > 0 ? stepsPerPage : steps * 2;
    cursor = page.nextCursor;
    yield page;
  }
}

const subjectWords = { authentication: /auth|login/i, network: /network|firewall/i };

function plainFilter(all, { q = '', from, to, source, severity, subject }) {
  const { matches } = compileQuery(q);
  return all.filter(
    (it) =>
      it.timestamp >= from &&
      it.timestamp <= to &&
      (!source || it.source.toLowerCase() === source) &&
      (!severity || it.severity === severity) &&
      (!subject || subjectWords[subject].test(`${it.category ?? ''} ${it.message}`)) &&
      matches(it),
  );
}

const countBy = (values) =>
  values.reduce((counts, it) => counts.set(it, (counts.get(it) ?? 0) + 1), new Map());
const idsOf = (events) => events.map(({ id }) => id);
const timesOf = (events) => events.map(({ timestamp }) => timestamp);

it('answers as a plain filter over all events does', async () => {
  const drawn = fc.sample(anyEvent, { seed: 1, numRuns: 9000, unbiased: true });
  // Most arrive in order, and the rest late.
  const queue = drawn
    .splice(0, 7500)
    .sort((a, b) => Date.parse(a.timestamp) - Date.parse(b.timestamp));
  const queries = queriesOn([...queue, ...drawn], fieldNames);
  const all = [];
  const take = (from, count) => (all.push(...from.slice(0, count)), from.splice(0, count));
  for (let block = 0; block < 40; block++) await writeInFirstFormat(take(queue, 25));
  for (let batch = 0; batch < 12; batch++) await write(take(queue, 400), batch % 3);

  const sometimes = (arbitrary) => fc.oneof(arbitrary, ...Array(5).fill(fc.constant(undefined)));
  const request = fc.record({
    range: fc.option(fc.tuple(anyTime, anyTime), { freq: 2 }),
    q: fc.option(queries, { nil: undefined }),
    source: sometimes(fc.constant('bastion')),
    severity: sometimes(fc.constantFrom(...severities)),
    subject: sometimes(fc.constantFrom('authentication', 'network')),
    order: fc.constantFrom('newest', 'oldest'),
    pages: fc.integer({ min: 1, max: 5 }),
    steps: fc.constantFrom(Infinity, Infinity, 3),
    field: fc.constantFrom(...fieldNames),
  });

  await fc.assert(
    fc.asyncProperty(request, async ({ range, order, pages, steps, field, ...rest }) => {
      // Blocks keep growing under the caches.
      await write([...take(queue, 8), ...take(drawn, 7)], offset % 3);
      const [from, to] = range?.map(iso).sort() ?? [everything.from, everything.to];
      const filter = { ...rest, from, to };
      const expected = plainFilter(all, filter);
      const newestFirst = timesOf(expected).sort().reverse();

      const found = [];
      const limit = Math.ceil((expected.length + 1) / pages);
      for await (const page of pagesOf({ ...filter, order, limit }, steps)) {
        const left = expected.length - found.length;
        expect(page.isTotalExact ? page.total : Math.max(page.total, left)).toBe(left);
        found.push(...page.logs);
      }
      expect(idsOf(found).sort()).toEqual(idsOf(expected).sort());
      expect(timesOf(order === 'newest' ? found : found.toReversed())).toEqual(newestFirst);
      const sample = found.slice(0, 20);
      expect(sample).toEqual(sample.map(({ id }) => expected.find((it) => it.id === id)));

      const numbered = await ask('list', { ...filter, page: 2, pageSize: 7 });
      expect([numbered.total, timesOf(numbered.logs)]).toEqual([
        expected.length,
        newestFirst.slice(7, 14),
      ]);

      const { histogram, bucketSeconds } = await ask('summary', filter);
      const bucketOf = (stamp) => Math.floor(Date.parse(stamp) / 1000 / bucketSeconds);
      const bars = histogram.flatMap(({ start, severities }) =>
        Object.entries(severities).map(([severity, count]) => [bucketOf(start) + severity, count]),
      );
      expect(new Map(bars.filter(([, count]) => count > 0))).toEqual(
        countBy(expected.map((it) => bucketOf(it.timestamp) + it.severity)),
      );

      const values = expected.map((it) => [
        ...new Set([fieldReader(field)(it) ?? []].flat().map(String)),
      ]);
      const counts = [...countBy(values.flat())].sort(
        (a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1),
      );
      expect(await ask('counts', { ...filter, field: [field], limit: 5 })).toEqual({
        total: expected.length,
        fields: [
          {
            field,
            values: counts.slice(0, 5).map(([value, count]) => ({ value, count })),
            distinct: counts.length,
            missing: values.filter(({ length }) => length === 0).length,
            isExact: true,
          },
        ],
      });
    }),
    { seed: Number(process.env.SEED ?? 2), numRuns: 60, endOnFailure: true },
  );
}, 180_000);

it('stops counting once a field has as many values as were asked for', async () => {
  for (let block = 0; block < 3; block++) {
    const fields = (row) => ({ 'crowd.member': `${block}/${row % 20}` });
    await write(Array.from({ length: 1000 }, (_, row) => at(now - block, { fields: fields(row) })));
  }
  const query = { ...everything, q: 'crowd.member:*', field: ['crowd.member'], limit: 1 };
  const counted = async (untilDistinct) => {
    const { total, fields } = await ask('counts', { ...query, untilDistinct });
    return { total, ...fields[0] };
  };

  expect(await counted(61)).toMatchObject({ total: 3000, distinct: 60, isExact: true });
  const early = await counted(11);
  expect(early.isExact).toBe(false);
  expect(early.distinct).toBeGreaterThanOrEqual(11);
  expect(early.total).toBeLessThan(3000);
});

it('neither repeats nor loses an event while others arrive between pages', async () => {
  const before = Array.from({ length: 2500 }, (_, n) => at(now - (n % 20) * minute));
  for (let start = 0; start < 2500; start += 500)
    await write(before.slice(start, start + 500), start % 3);
  const found = [];
  for await (const { logs } of pagesOf({ ...everything, limit: 300 })) {
    found.push(...idsOf(logs));
    await write([at(now + minute), at(now - 10 * minute), at(now - 19 * minute)], offset % 3);
  }
  expect(new Set(found).size).toBe(found.length);
  expect(idsOf(before).filter((id) => !found.includes(id))).toEqual([]);
});

it('opens only the blocks and the parts that a rare value needs', async () => {
  const filler = (block) =>
    Array.from({ length: 1000 }, (_, n) =>
      at(now - block * minute, {
        message: `hello ${n}`,
        fields: { 'source.ip': `10.${block}.${n >> 8}.${n & 255}` },
      }),
    );
  for (let block = 0; block < 10; block++) await write(filler(block));
  await write([
    at(now - hour, { message: 'ran xMimikatz.exe', fields: { command: 'procdump -ma lsass' } }),
  ]);

  const reads = async (q) => {
    await db.command({ profile: 2 });
    const { total } = await answers.summary(
      new EventStore(db),
      { ...everything, q },
      new SearchRun(),
    );
    await db.command({ profile: 0 });
    const log = await db
      .collection('system.profile')
      .find({ 'command.find': 'block-columns' })
      .toArray();
    await db.collection('system.profile').drop();
    const parts = log.flatMap(({ command }) => Object.keys(command.projection));
    return {
      total,
      blocks: log.reduce((sum, { nreturned }) => sum + nreturned, 0),
      text: parts.includes('columns.messages'),
    };
  };
  expect(await reads('source.ip:10.3.1.7')).toEqual({ total: 1, blocks: 1, text: false });
  expect(await reads('MIMIKATZ')).toEqual({ total: 1, blocks: 1, text: true });
  expect(await reads('command:*lsass*')).toEqual({ total: 1, blocks: 1, text: false });
  expect(await reads('NOT command:* AND source:test AND NOT mimikatz')).toMatchObject({
    total: 10_000,
    blocks: 1,
  });
});

it('unpacks only the text of a block that turns out to have no match', async () => {
  // Its filter has every four letters of the phrase, so the block is opened.
  const near = ['anna reads', 'hanne read mail'];
  await write(Array.from({ length: 200 }, (_, row) => at(now, { message: near[row % 2] })));
  await write([at(now - minute, { message: 'anna read mail', fields: { host: 'elm' } })], 1);
  await blockColumnsOf(db).updateOne(
    { count: 200 },
    { $set: { 'columns.index': Buffer.from('cannot be unpacked') } },
  );

  const counts = (q) => ask('counts', { ...everything, q, field: ['host'] });
  const page = await Promise.all([counts('"anna read mail"'), counts('"anna read mail"')]);
  for (const { total, fields } of page)
    expect([total, fields[0].values]).toEqual([1, [{ value: 'elm', count: 1 }]]);
  await expect(counts('"anna reads"')).rejects.toThrow();
});

it('forgets blocks that were deleted', async () => {
  await write([at(now)]);
  expect((await ask('summary', everything)).total).toBe(1);
  await deleteBlocks(db, {});
  expect(await ask('summary', everything)).toMatchObject({ total: 0, stored: null });
});

it('finds the neighbours of an event among many of the same second', async () => {
  const events = Array.from({ length: 1500 }, () => at(now));
  await write(events);
  const { id, timestamp } = events[998];
  const { event, newer, older } = await ask('around', { id, timestamp, limit: 3 });
  expect([event, newer.logs, older.logs]).toEqual([
    events[998],
    events.slice(999, 1002),
    events.slice(995, 998).reverse(),
  ]);
  expect((await ask('events', { cursor: newer.nextCursor, limit: 1 })).logs).toEqual([
    events[1002],
  ]);
  await expect(ask('around', { id: 'gone', timestamp })).rejects.toThrow('no such event');
});

it('lists the fields of a quiet source behind a busy one', async () => {
  await write(
    [
      at(now - hour, {
        source: 'door',
        details: { user: 'a' },
        fields: { badge: 7, source: 'x', 'details.user': 'a' },
      }),
    ],
    1,
  );
  await write(Array.from({ length: 20_000 }, (_, n) => at(now - n, { fields: { busy: 1 } })));
  const { sampled, fields } = await ask('fields', everything);
  expect(sampled).toBeLessThan(20_000);
  expect(fields).toContainEqual({ name: 'details.user', count: 1 });
  expect(fields.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['busy', 'badge', 'fields.source', 'message']),
  );
});

it('ends a page of very long logs early, and goes on from there', async () => {
  const events = Array.from({ length: 40 }, (_, n) =>
    at(now - n, { message: 'x'.repeat(250_000) }),
  );
  await write(events);
  const pages = [];
  for await (const { logs } of pagesOf(everything)) pages.push(idsOf(logs));
  expect([pages.length, pages.flat()]).toEqual([2, idsOf(events)]);
});

it('stops a search that is cancelled', async () => {
  await write([at(now)]);
  const run = new SearchRun({ signal: AbortSignal.abort(new Error('cancelled')) });
  Object.defineProperty(run, 'isPauseDue', { value: true });
  await expect(ask('summary', everything, run)).rejects.toThrow('cancelled');
});
