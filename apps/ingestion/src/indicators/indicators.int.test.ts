import { routes } from '@guardianx/contracts';
import { eventually, openDatabase, startInstance, uploadList } from '@guardianx/testing';

let app;
beforeAll(async () => (app = await startInstance()));
afterAll(() => app.dispose());

const send = (logs, source = 'edge') => app.call(routes.ingest, { body: { source, logs } });
const search = (q, range) => app.call(routes.listEvents, { query: { q, ...range } });
const upload = (name, values, rest) => uploadList(app, { name, ...rest }, values.join('\n'));
const latestHunt = async () => (await app.call(routes.listIndicatorHunts)).hunts[0];
const sightingOf = async (value) =>
  (await app.call(routes.listSightings, { query: { value: [value] } })).sightings[0];
const alertsOf = async (value) =>
  (await app.call(routes.listAlerts, { query: { search: value } })).alerts
    .filter(({ group }) => group['threat.indicator.name'] === value)
    .map(({ severity, count }) => ({ severity, count }));

/** Once its hunt has ended, a list is matched too. */
async function add(...list) {
  const before = (await latestHunt())?.id ?? 0;
  const id = await upload(...list);
  await eventually(async () => {
    const hunt = await latestHunt();
    expect([hunt?.id > before, hunt?.state]).toEqual([true, 'done']);
  }, 60_000);
  return id;
}

/** Sends a log, and gives the fields of its event. */
async function stored(log) {
  const probe = crypto.randomUUID();
  await send([{ ...log, probe }]);
  return eventually(async () => (await search(`probe:${probe}`)).logs[0].fields, 40_000);
}
const markOf = async (log) => (await stored(log))['threat.indicator.name'];

it("sets a sender's mark aside, even while there are no indicators", async () => {
  const fields = await stored({
    threat: { indicator: { name: 'forged.example', severity: 'high' } },
  });
  expect(Object.keys(fields).filter((name) => name.startsWith('threat.'))).toEqual([]);
  expect(fields['sender.threat.indicator.name']).toBe('forged.example');
});

it('marks hits as they arrive, and raises one growing alert for each indicator', async () => {
  await add('Botnets', ['evil[.]example', '198.51.100.0/24'], { severity: 'high' });
  await add('Rumours', ['evil.example'], { severity: 'low' });

  expect(await stored({ qname: 'c2.evil.example', src: '198.51.100.7' })).toMatchObject({
    'threat.feed.name': expect.arrayContaining(['Botnets']),
    'threat.indicator.severity': 'high',
    'threat.enrichments.indicator.name': ['evil.example', '198.51.100.0/24'],
  });
  await send(['query[A] evil.example from 10.0.0.5'], 'resolver');

  await eventually(async () => {
    expect(await alertsOf('evil.example')).toEqual([{ severity: 'high', count: 2 }]);
    expect(await sightingOf('evil.example')).toMatchObject({
      count: 2,
      hunted: 0,
      sources: ['edge', 'resolver'],
    });
  });
  expect((await sightingOf('198.51.100.0/24')).count).toBe(1);
  expect(await alertsOf('forged.example')).toEqual([]);
});

it('looks up whatever is pasted', async () => {
  const values = ['hxxps://a.evil[.]example/x', '198.51.100.128/25', 'a.example', '?'];
  const { results } = await app.call(routes.lookUpIndicators, { body: { values } });
  expect(
    results.map(({ verdict, listings }) => [verdict, ...listings.map((it) => it.feed.name)]),
  ).toEqual([
    ['known-bad', 'Botnets', 'Rumours'],
    ['known-bad', 'Botnets'],
    ['unknown'],
    ['unknown'],
  ]);
  expect(results[3].problem).toContain('is not an IP address');
});

it('leaves an allowed value alone, until it is taken off the list', async () => {
  const body = { value: '198.51.100[.]64/26', note: 'Our scanner' };
  const { id } = await app.call(routes.allowValue, { body });
  expect(await app.failure(routes.allowValue, { body })).toEqual([
    409,
    '198.51.100.64/26 is already on the allow list',
  ]);
  expect((await app.failure(routes.allowValue, { body: { value: 'no' } }))[0]).toBe(400);

  await eventually(async () => expect(await markOf({ src: '198.51.100.65' })).toBeUndefined());
  expect(await markOf({ src: '198.51.100.1' })).toBe('198.51.100.0/24');
  await app.call(routes.deleteAllowedValue, { params: { id } });
  await eventually(async () => expect(await markOf({ src: '198.51.100.65' })).toBeDefined());
});

it('stops matching a value that has expired, or has left its list', async () => {
  const id = await add('Passing', ['gone.example', 'stays.example']);
  await upload('Passing', ['stays.example'], { id });
  await eventually(async () => expect(await markOf({ qname: 'gone.example' })).toBeUndefined());
  expect(await markOf({ qname: 'stays.example' })).toBe('stays.example');

  const expiresAt = new Date(Date.now() + 2000).toISOString();
  await upload('Passing', ['stays.example'], { id, expiresAt });
  await eventually(async () => expect(await markOf({ qname: 'stays.example' })).toBeUndefined());
});

it('hunts a new indicator back, and links to the events that it finds', async () => {
  await send([
    { qname: 'a.old.example', timestamp: '2025-03-14T09:00:00Z' },
    { url: 'https://old.example/x', src: '192.0.2.200' },
    'a line about OLD.example, and nothing else',
    { qname: 'bold.example', src: '192.0.2.100' },
    { 'process.command_line': 'curl "http://b.old.example" -o x', xff: '192.0.2.201, 10.0.0.1' },
  ]);
  await add('Late', ['old.example', '192.0.2.128/25'], { severity: 'critical' });

  for (const [value, count] of Object.entries({ 'old.example': 4, '192.0.2.128/25': 2 })) {
    const { q, firstSeen: from, lastSeen: to, ...counts } = await sightingOf(value);
    expect(counts).toMatchObject({ count, hunted: count });
    expect((await search(q, { from, to })).total).toBe(count);
    await eventually(async () =>
      expect(await alertsOf(value)).toEqual([{ severity: 'critical', count }]),
    );
  }
});

it('counts each event once, as they stream in while a value comes, goes and returns', async () => {
  const value = '203.0.113.50';
  let [sent, isSending] = [0, true];
  const sending = (async () => {
    for (; isSending; sent++) await stored({ src: value });
  })();
  await eventually(() => expect(sent).toBeGreaterThan(0));
  const id = await add('First', [value]);
  await app.call(routes.deleteIndicatorList, { params: { id } });
  await eventually(async () => {
    expect(await markOf({ src: value })).toBeUndefined();
  });
  await add('Second', [value]);
  await add('Third', [value]);
  isSending = false;
  await sending;

  const { total } = await search(`src:${value}`);
  const { count, hunted } = await sightingOf(value);
  expect([count, hunted > 0, hunted < count]).toEqual([total, true, true]);
  await eventually(async () =>
    expect(await alertsOf(value)).toEqual([{ severity: 'medium', count }]),
  );
});

it('ends a hunt that a kill cuts off, with every event counted once', async () => {
  // A line of 256 KiB fills a quarter of a block, so few of them make a hunt of many steps.
  const filler = `203.0.113.60 ${'x '.repeat(130_000)}`;
  for (let part = 0; part < 8; part++) await send(Array(30).fill(filler), 'bulk');
  const { db, close } = await openDatabase(`${app.namespace}-ingestion`);
  const firstStep = db
    .collection('hunts')
    .watch([{ $match: { 'updateDescription.updatedFields.cursor': { $exists: true } } }]);
  await firstStep.tryNext();
  await upload('Interrupted', ['203.0.113.60']);
  await firstStep.next();
  app.kill('storage');
  await close();
  expect((await latestHunt()).state).toBe('scanning');

  await eventually(async () => {
    expect((await latestHunt()).state).toBe('done');
    expect(await alertsOf('203.0.113.60')).toEqual([{ severity: 'medium', count: 240 }]);
  }, 90_000);
  expect((await sightingOf('203.0.113.60')).count).toBe(240);
}, 150_000);

it('matches the very first event after a restart, and hunts nothing again', async () => {
  const [hunt, { count }] = [await latestHunt(), await sightingOf('evil.example')];
  await app.restart();
  expect(await markOf({ qname: 'evil.example' })).toBe('evil.example');
  expect((await sightingOf('evil.example')).count).toBe(count + 1);
  expect(await latestHunt()).toEqual(hunt);
});
