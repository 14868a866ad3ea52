import { routes } from '@guardianx/contracts';
import { eventually, startInstance } from '@guardianx/testing';

const count = 30_000;
const start = Date.now() - 3_600_000;
const logs = Array.from({ length: count }, (_, n) => ({
  timestamp: new Date(start + n).toISOString(),
  message: n === 7 ? '=cmd|"calc"!A1 née' : `request ${n} ${'lorem ipsum '.repeat(12)}`,
  user: `user${n % 3}`,
  n,
}));

/** No filter can rule out so short a word, and each query is new to the caches. */
let asked = 0;
const slowQuery = () =>
  [`user${++asked}x`, ...Array.from({ length: 250 }, (_, n) => `l${n % 100}`), 'née'].join(' OR ');

let app;
beforeAll(async () => {
  app = await startInstance();
  await app.call(routes.ingest, { body: { source: 'app', logs } });
  // The one more is the sign-in.
  await eventually(async () =>
    expect((await app.call(routes.searchSummary)).total).toBe(count + 1),
  );
});
afterAll(() => app.dispose());

const linesOf = async (response) =>
  (await response.text())
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

it('pages by cursor, and marks a total that is a lower bound', async () => {
  const first = await app.call(routes.searchEvents, { query: { q: 'user.name:user0', limit: 2 } });
  const query = { q: 'user.name:user0', limit: 2, cursor: first.nextCursor };
  const second = await app.call(routes.searchEvents, { query });
  expect([...first.logs, ...second.logs].map(({ fields }) => count - fields.n)).toEqual([
    3, 6, 9, 12,
  ]);
  expect(first).toMatchObject({ isTotalExact: false, progress: { state: 'complete' } });
});

it.each([
  [routes.searchEvents, { q: 'a (b', progress: true }, { offset: 2 }],
  [routes.exportEvents, { q: 'a "b' }, { offset: 2 }],
  [routes.listEvents, { q: 'a AND' }, { offset: 5 }],
  [routes.searchEvents, { cursor: 'nonsense' }, { message: expect.stringContaining('cursor') }],
  [routes.searchCounts, {}, { message: expect.stringContaining('field') }],
  [routes.searchSummary, { timeout: 601 }, { message: expect.stringContaining('timeout') }],
])('refuses a bad request before it answers anything (%#)', async (route, query, body) => {
  const response = await app.request(route, { query });
  expect([response.status, await response.json()]).toMatchObject([400, body]);
});

it('takes a query that looks like a path', async () => {
  const query = { q: '"../../etc/passwd" OR "100%" OR n:7' };
  expect((await app.call(routes.searchEvents, { query })).total).toBe(1);
});

it('takes the longest query and the widest range', async () => {
  const query = { q: '日'.repeat(2000), from: '0000-01-01', to: '9999-12-31' };
  expect((await app.call(routes.searchSummary, { query })).total).toBe(0);
});

it('counts several fields at once', async () => {
  const query = { q: 'n:<5', field: ['user.name', 'source'], limit: 1, sort: 'least' };
  expect((await app.call(routes.searchCounts, { query })).fields).toMatchObject([
    { values: [{ value: 'user2', count: 1 }], distinct: 3 },
    { values: [{ value: 'app', count: 5 }], distinct: 1 },
  ]);
});

it('says so when the deadline cuts an answer short', async () => {
  const query = { q: slowQuery(), timeout: 0.001 };
  const { total, progress } = await app.call(routes.searchSummary, { query });
  expect([total, progress.state]).toEqual([0, 'timed-out']);
  expect(progress.fraction).toBeLessThan(1);
});

it('reports on long searches, and answers another while they run', async () => {
  const long = await Promise.all(
    [1, 2, 3, 4].map(() =>
      app.request(routes.searchSummary, {
        query: { q: slowQuery(), progress: true, timeout: 600 },
      }),
    ),
  );
  const finished = Promise.all(long.map(linesOf));
  const quick = app.call(routes.searchEvents, { query: { source: 'app', limit: 1 } });
  expect(await Promise.race([finished, quick])).toMatchObject({
    logs: [{ fields: { n: count - 1 } }],
  });
  for (const lines of await finished) {
    expect(lines[0].progress.state).toBe('running');
    expect(lines.at(-1)).toMatchObject({ total: 1, progress: { state: 'complete', fraction: 1 } });
  }
});

it('stops a search whose reader has left', async () => {
  const response = await app.request(routes.searchSummary, {
    query: { q: slowQuery(), progress: true },
  });
  await response.body.cancel();
  await eventually(async () =>
    expect(await app.call(routes.getMetrics)).toContain('searches_total{outcome="cancelled"} 1'),
  );
});

it('exports every match once, in order, over several pieces', async () => {
  const query = { source: 'app', format: 'jsonl', order: 'oldest', field: ['n'] };
  const rows = await linesOf(await app.request(routes.exportEvents, { query }));
  expect(rows).toEqual(logs.map(({ n }) => ({ n })));

  const some = await app.request(routes.exportEvents, { query: { format: 'jsonl', limit: 5001 } });
  const events = await linesOf(some);
  expect(events).toHaveLength(5001);
  expect(events.slice(0, 50)).toEqual((await app.call(routes.listEvents)).logs);
});

it('exports CSV in which no cell is a formula, and a heading for no matches', async () => {
  const csv = async (q) => {
    const query = { q, field: ['message', 'n', '=x'] };
    const response = await app.request(routes.exportEvents, { query });
    expect(response.headers.get('content-type')).toBe('text/csv; charset=utf-8');
    return Buffer.from(await response.arrayBuffer()).toString();
  };
  const heading = `\ufeff"message","n","'=x"\r\n`;
  expect(await csv('calc')).toBe(`${heading}"'=cmd|""calc""!A1 née",7,\r\n`);
  expect(await csv('nowhere')).toBe(heading);
  const none = await app.request(routes.exportEvents, { query: { q: 'nowhere', format: 'jsonl' } });
  expect([none.status, await none.text()]).toEqual([200, '']);
});
