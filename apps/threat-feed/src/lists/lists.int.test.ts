import { routes } from '@guardianx/contracts';
import { eventually, startInstance } from '@guardianx/testing';

let app;
beforeAll(async () => (app = await startInstance()));
afterAll(() => app?.dispose());

const create = (query, bytes) => app.call(routes.createIndicatorList, { query, bytes });
const indicatorsOf = (id) => app.call(routes.listReportIndicators, { params: { feedId: id, id } });

it('previews a list in any encoding, and stores nothing', async () => {
  const bytes = new Blob([
    Buffer.from('\uFEFFindicator\tnote\r\nevil[.]example\té\r\n?\t', 'utf16le'),
  ]);
  expect(await app.call(routes.previewIndicatorList, { bytes })).toMatchObject({
    sample: [{ line: 2, type: 'domain', value: 'evil.example' }],
    errors: [{ line: 3, reason: expect.stringContaining('"?" is not') }],
  });
  expect((await app.call(routes.listIndicatorLists)).total).toBe(0);
});

it('adds, replaces and deletes a list, and audits each', async () => {
  const query = { name: 'Phishing', severity: 'high', expiresAt: '2999-01-01' };
  const { id, ...created } = await create(query, 'one.example\nnonsense\ntwo.example');
  expect(created).toMatchObject({ indicatorCount: 2, complete: true, reading: { errorCount: 1 } });
  const listed = { severity: 'high', state: 'live', validUntil: '2999-01-01T00:00:00.000Z' };
  expect((await indicatorsOf(id)).indicators).toMatchObject([listed, listed]);

  const params = { id };
  await app.call(routes.replaceIndicatorList, {
    params,
    query: { name: 'Lures' },
    bytes: 'two.example',
  });
  expect((await indicatorsOf(id)).indicators).toMatchObject([
    { value: 'two.example', severity: 'medium', validUntil: null },
  ]);
  expect((await app.call(routes.listIndicatorLists)).lists).toMatchObject([
    { id, name: 'Lures', indicatorCount: 1, updatedBy: app.administrator.email },
  ]);

  await app.call(routes.deleteIndicatorList, { params });
  expect((await indicatorsOf(id)).indicators).toEqual([]);
  expect(await app.failure(routes.deleteIndicatorList, { params })).toEqual([
    404,
    'List not found',
  ]);
  await eventually(async () => {
    const { eventTypes } = await app.call(routes.listAuditEventTypes);
    expect(eventTypes.filter((type) => type.startsWith('indicator_list_'))).toHaveLength(3);
  });
});

it("marks an event that holds one of a list's indicators", async () => {
  await create({ name: 'Scanners', severity: 'low' }, '203[.]0[.]113[.]0/24');
  await eventually(async () => {
    await app.call(routes.ingest, { body: { logs: [{ 'source.ip': '203.0.113.9' }] } });
    const { logs } = await app.call(routes.listEvents, {
      query: { q: 'threat.feed.name:Scanners' },
    });
    expect(logs[0].fields).toMatchObject({ 'threat.indicator.severity': 'low' });
  });
});

it('keeps a list as it was when its replacement is refused', async () => {
  await create({ name: 'Taken' }, 'taken.example');
  const { id } = await create({ name: 'Kept' }, 'kept.example');
  const refusals = [
    [{}, 'a.example', 400, 'Name is required'],
    [{ name: 'Taken' }, 'a.example', 409, 'There is already a list named Taken'],
    [{ name: 'Kept', expiresAt: '2020-01-01' }, 'a.example', 400, 'must be in the future'],
    [{ name: 'Kept' }, '', 400, 'The list holds no indicator'],
    [{ name: 'Kept' }, '#\nnonsense', 400, 'Line 2: "nonsense" is not'],
    [{ name: 'Kept' }, 'PK\x03\x04\0\0', 400, 'binary file'],
    [{ name: 'Kept' }, '\n'.repeat(2_000_001), 413, 'lines at most'],
  ];
  for (const [query, bytes, status, message] of refusals) {
    const failure = await app.failure(routes.replaceIndicatorList, {
      params: { id },
      query,
      bytes,
    });
    expect(failure).toEqual([status, expect.stringContaining(message)]);
  }
  expect((await indicatorsOf(id)).indicators).toMatchObject([{ value: 'kept.example' }]);
});

it('shows a long list as incomplete while it is being stored', async () => {
  const bytes = Array.from({ length: 30_000 }, (_, n) => `h${n}.long.example`).join('\n');
  const saving = create({ name: 'Long' }, bytes);
  await eventually(async () => {
    const { lists } = await app.call(routes.listIndicatorLists);
    expect(lists.find(({ name }) => name === 'Long')).toMatchObject({ complete: false });
  });
  expect((await indicatorsOf((await saving).id)).total).toBe(30_000);
});
