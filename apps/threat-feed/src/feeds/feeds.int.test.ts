import { routes } from '@guardianx/contracts';
import {
  eventually,
  mispAttribute,
  mispEvent,
  MispFeed,
  openDatabase,
  Otx,
  otxIndicator,
  otxPulse,
  otxTime,
  sendJson,
  startInstance,
  startRelay,
  stixIndicator,
  TaxiiServer,
  usmAlarm,
  UsmAnywhere,
} from '@guardianx/testing';

const dayMs = 86_400_000;
const [otx, usm, taxii, misp] = [new Otx(), new UsmAnywhere(), new TaxiiServer(), new MispFeed()];

let app, relay;
beforeAll(async () => {
  relay = await startRelay([otx, usm, taxii, misp]);
  // Far from UTC, so that a time with no zone cannot be right by accident.
  app = await startInstance({ env: { ...relay.env, TZ: 'Pacific/Auckland' } });
});
afterAll(async () => {
  await app?.dispose();
  relay?.close();
});

const feedOf = async ({ id }) =>
  (await app.call(routes.listFeeds)).integrations.find((feed) => feed.id === id);

const callsTo = (part) => relay.calls.filter(({ url }) => url.href.includes(part));

/** Each report's name, with `value severity state` for each of its indicators. */
async function holdingsOf({ id: feedId }) {
  const { reports } = await app.call(routes.listReports, { params: { feedId } });
  const entries = reports.map(async ({ id, name }) => {
    const { indicators } = await app.call(routes.listReportIndicators, { params: { feedId, id } });
    return [name, indicators.map((it) => `${it.value} ${it.severity} ${it.state}`).sort()];
  });
  return Object.fromEntries(await Promise.all(entries));
}

async function holds(vendor, expected) {
  await nextSync(vendor);
  await eventually(async () => expect(await holdingsOf(vendor)).toEqual(expected));
}

/** Waits for a whole sync of every stream that began after now. */
async function nextSync(vendor) {
  for (let round = 0; round < 2; round++) {
    const since = new Date().toISOString();
    await app.call(routes.syncFeed, { params: { id: vendor.id } });
    await eventually(async () => {
      const { streams } = await feedOf(vendor);
      expect(streams.filter(({ lastSync }) => !(lastSync > since))).toEqual([]);
    });
  }
}

/** Answers some calls in a vendor's place, until the returned function is called. */
function spoil(takes, answer) {
  relay.servers.unshift({ takes: ({ url }) => takes(url), answer });
  return () => relay.servers.shift();
}

const problemsOfTest = async (body) =>
  (await app.call(routes.testNewFeed, { body })).streams.map(({ problem }) => problem);

it('refuses to poll AlienVault before it is configured', async () => {
  expect(await app.failure(routes.pollAlienVault)).toEqual([409, 'AlienVault is not configured']);
});

describe('OTX', () => {
  const phishing = otxPulse('Phishing', {
    created: '2026-01-05T09:30:00.123456',
    threat_level: 'very high',
    tags: ['bank (eu)'],
    indicators: [
      otxIndicator('198.51.100.1', 'IPv4'),
      otxIndicator('retired.example', 'domain', { is_active: 0 }),
      otxIndicator('old.example', 'hostname', { expiration: otxTime(Date.now() - 60_000) }),
      otxIndicator('soon.example', 'hostname', { expiration: otxTime(Date.now() + 3_600_000) }),
      otxIndicator('CVE-2012-0158', 'CVE', { title: 'The way in' }),
      otxIndicator('not an address', 'IPv4'),
    ],
  });
  const names = async (query) =>
    (await app.call(routes.listPulses, { query })).pulses.map(({ name }) => name).sort();
  const aWeekAgo = otxTime(Date.now() - 7 * dayMs);

  it('names a wrong key', async () => {
    const problem = {
      kind: 'authentication',
      message: expect.stringMatching(/refuses the API key/),
    };
    expect(await problemsOfTest({ kind: 'otx', apiKey: 'no' })).toMatchObject([problem, problem]);
  });

  it('stores a pulse, and counts what is malformed once', async () => {
    otx.pulses.push(phishing, otxPulse('Nameless', { name: '' }));
    otx.pulses.push(otxPulse('Ancient', { modified: '2015-09-01T07:47:06' }));
    await otx.connect(app);
    await holds(otx, {
      Phishing: [
        '198.51.100.1 critical live',
        'old.example critical expired',
        'retired.example critical revoked',
        'soon.example critical live',
      ],
    });
    expect((await feedOf(otx)).streams[0]).toMatchObject({ stored: 1, skipped: 2 });

    const params = { feedId: otx.id, id: phishing.id };
    expect(await app.call(routes.getPulse, { params })).toMatchObject({
      created: '2026-01-05T09:30:00.123Z',
      indicatorCount: 5,
    });
    const found = await app.call(routes.listPulseIndicators, { params, query: { q: 'way in' } });
    expect(found.indicators).toMatchObject([{ indicator: 'CVE-2012-0158', matchable: false }]);
    expect([await names({ q: 'K (EU' }), await names({ q: '.*' })]).toEqual([['Phishing'], []]);
    expect(await names({ severity: 'low' })).toEqual([]);
    await app.call(routes.pollAlienVault);
  });

  const many = Array.from({ length: 13 }, (_, n) => `h${n}.example`);
  const timeOut = (_call, response) => void response.writeHead(504).end();
  const showsTimeOut = () =>
    eventually(async () => expect((await feedOf(otx)).streams[0].problem?.message).toMatch(/504/));

  it("keeps a long pulse's indicators until all the new ones come, and reads past it", async () => {
    const before = await holdingsOf(otx);
    const mend = spoil((url) => url.pathname.endsWith('/indicators'), timeOut);
    const indicators = many.map((name) => otxIndicator(name, 'domain'));
    Object.assign(phishing, { modified: otxTime(), threat_level: undefined, indicators });
    otx.pulses.push(otxPulse('a', { author_name: 'Vera', modified: otxTime(Date.now() - 60_000) }));
    await showsTimeOut();
    expect(await holdingsOf(otx)).toEqual({ ...before, a: [] });

    mend();
    await holds(otx, { Phishing: many.map((name) => `${name} medium live`).sort(), a: [] });
    const params = { feedId: otx.id, id: phishing.id };
    expect((await app.call(routes.listPulseIndicators, { params })).total).toBe(13);
  });

  it('keeps its indicators through 504s, and goes on from the page that it had reached', async () => {
    const before = await holdingsOf(otx);
    const mend = spoil(
      (url) => url.pathname.endsWith('/subscribed') && url.searchParams.get('page') === '3',
      timeOut,
    );
    const added = ['b', 'c', 'd', 'e', 'f'].map((name) => otxPulse(name, { author_name: 'Vera' }));
    otx.pulses.push(...added);
    await showsTimeOut();
    expect(await holdingsOf(otx)).toMatchObject(before);

    const failed = callsTo('/subscribed').length;
    mend();
    await nextSync(otx);
    expect(callsTo('/subscribed')[failed].url.searchParams.get('page')).toMatch(/^[23]$/);
    expect(await names()).toEqual(['Phishing', 'a', 'b', 'c', 'd', 'e', 'f']);
  });

  it('follows changes of subscription, which change no pulse', async () => {
    const [single, ofAuthor] = ['Single', 'Of Ken'].map((name) =>
      otxPulse(name, { modified: aWeekAgo }),
    );
    ofAuthor.author_name = 'ken';
    otx.pulses = [single, ofAuthor];
    await nextSync(otx);
    otx.note('pulse', 'subscribe', single.id);
    otx.note('pulse', 'subscribe', 'deleted-since');
    otx.note('user', 'subscribe', 'ken');
    otx.note('user', 'unsubscribe', 'VERA');
    otx.note('pulse', 'unsubscribe', phishing.id);
    otx.note('comment', 'add', 'x');
    await holds(otx, { Single: [], 'Of Ken': [] });
    expect(await names()).toEqual(['Of Ken', 'Single']);
    expect((await feedOf(otx)).streams[1]).toMatchObject({ stored: 2, skipped: 1 });
  });

  it('reads further back once its history is made longer', async () => {
    const indicators = [otxIndicator('198.51.100.9', 'IPv4')];
    otx.pulses.push(
      otxPulse('Ancient', { modified: otxTime(Date.now() - 200 * dayMs), indicators }),
    );
    await app.call(routes.updateFeed, { params: { id: otx.id }, body: { historyDays: 365 } });
    await eventually(async () => expect(await names()).toContain('Ancient'));
  });
});

describe('USM Anywhere', () => {
  const old = usmAlarm('old', {
    timestamp_occured: String(Date.now() - 3 * dayMs),
    priority_label: 'high',
    source_name: '203.0.113.5',
    events: Array(400).fill({ log: 'x'.repeat(1000) }),
  });
  const ids = async (query) =>
    (await app.call(routes.listAlarms, { query })).alarms.map(({ alarm_id }) => alarm_id);

  it('names a wrong secret', async () => {
    const client = { url: 'https://larch.alienvault.cloud', clientId: 'a', clientSecret: 'b' };
    expect(await problemsOfTest({ kind: 'usm-anywhere', ...client })).toMatchObject([
      { kind: 'authentication', message: expect.stringMatching(/refuses the client ID/) },
    ]);
  });

  it('stores alarms, newest first, with one token', async () => {
    const signIns = callsTo('/oauth/token').length;
    usm.alarms.push(old, usmAlarm('new'), usmAlarm(undefined));
    await usm.connect(app);
    await nextSync(usm);
    expect(await ids()).toEqual(['new', 'old']);
    for (const query of [{ q: '113.5' }, { severity: 'high' }])
      expect(await ids(query)).toEqual(['old']);
    expect((await feedOf(usm)).streams[0]).toMatchObject({ stored: 2, skipped: 1 });
    expect(callsTo('/oauth/token')).toHaveLength(signIns + 1);
  });

  it('notices that an old alarm was closed', async () => {
    const since = new Date().toISOString();
    old.status = 'closed';
    // A new run begins with the review that is otherwise made every hour.
    await app.call(routes.updateFeed, { params: { id: usm.id }, body: { pollingInterval: 6 } });
    await eventually(async () => expect(await ids({ status: 'closed' })).toEqual(['old']));
    const alarm = await app.call(routes.getAlarm, { params: { feedId: usm.id, id: 'old' } });
    expect(alarm.update_time > since).toBe(true);
  });

  it('has made one event of each alarm, and none of a pulse', async () => {
    usm.alarms.push(usmAlarm('last'));
    const query = { q: 'metadata.integration:*', from: '2000-01-01' };
    await eventually(async () => {
      const { logs } = await app.call(routes.listEvents, { query });
      expect(logs.map(({ fields }) => fields['event.id'])).toEqual(['last', 'new', 'old']);
      expect(logs[2]).toMatchObject({ severity: 'high', fields: { 'source.ip': '203.0.113.5' } });
    });
  });
});

describe('TAXII', () => {
  const at = (days) => new Date(Date.now() + days * dayMs).toISOString();
  const domain = (name, more) =>
    stixIndicator(`[domain-name:value = '${name}.example']`, { name, ...more });
  const [changing, revoked, narrowed] = [domain('changing'), domain('revoked'), domain('narrowed')];
  const steady = {
    either: [`${'a'.repeat(64)} medium live`, '198.51.100.0/24 medium live'].sort(),
    early: ['early.example medium pending'],
    late: ['late.example medium expired'],
  };

  it('takes equalities and ORs, and counts the rest, from a server that gives no next', async () => {
    const either = `[ipv4-addr:value = '198.51.100.0/24'] OR [file:hashes.'SHA-256' = '${'A'.repeat(64)}']`;
    const objects = [
      ...[changing, revoked, narrowed],
      stixIndicator(either, { name: 'either' }),
      domain('early', { valid_from: at(1) }),
      domain('late', { valid_from: at(-2), valid_until: at(-1) }),
      stixIndicator("[domain-name:value = 'cdn.example' AND url:value = 'http://cdn.example/x']"),
      stixIndicator('rule x { condition: true }', { pattern_type: 'yara' }),
      domain('undated', { modified: 'never' }),
      { type: 'malware', id: 'malware--1' },
    ];
    for (const object of objects) taxii.add(object);
    taxii.givesNext = false;
    await taxii.connect(app);
    await holds(taxii, {
      ...steady,
      changing: ['changing.example medium live'],
      revoked: ['revoked.example medium live'],
      narrowed: ['narrowed.example medium live'],
    });
    expect((await feedOf(taxii)).streams[0]).toMatchObject({ stored: 6, skipped: 3 });
  });

  it('goes by the newest version, in whatever order versions come', async () => {
    taxii.givesNext = true;
    taxii.add({ ...changing, modified: at(0), pattern: "[domain-name:value = 'second.example']" });
    taxii.add({ ...revoked, modified: at(0), revoked: true });
    taxii.add({ ...narrowed, modified: at(0), pattern: `${narrowed.pattern} REPEATS 5 TIMES` });
    for (const it of [changing, revoked, narrowed]) taxii.add({ ...it, modified: at(-1) });
    await holds(taxii, {
      ...steady,
      changing: ['second.example medium live'],
      revoked: ['revoked.example medium revoked'],
    });
  });

  it('gives what it holds a new severity', async () => {
    await app.call(routes.updateFeed, { params: { id: taxii.id }, body: { severity: 'high' } });
    await nextSync(taxii);
    await eventually(async () =>
      expect((await holdingsOf(taxii)).changing).toEqual(['second.example high live']),
    );
  });

  it('refuses settings with two ways to sign in', async () => {
    const body = { kind: 'taxii', url: taxii.url, username: 'a', token: 'b' };
    expect(await app.failure(routes.createFeed, { body })).toEqual([
      400,
      expect.stringMatching(/not both/),
    ]);
  });
});

describe('a MISP feed', () => {
  const md5 = 'b'.repeat(32);
  const campaign = mispEvent('Campaign', {
    threat_level_id: '1',
    Attribute: [
      mispAttribute('ip-dst|port', '2001:db8::7|443'),
      mispAttribute('domain|ip', 'c2.example|198.51.100.2'),
      mispAttribute('filename|md5', `a|setup.zip|${md5}`),
      mispAttribute('domain', 'context.example', { to_ids: false }),
      mispAttribute('domain', 'deleted.example', { deleted: '1' }),
      mispAttribute('link', 'https://blog.example/'),
      mispAttribute('sha1', 'too short'),
    ],
    Object: [
      { Attribute: [mispAttribute('url', 'http://c2.example/gate', { to_ids: '1' })] },
      { deleted: true, Attribute: [mispAttribute('domain', 'gone.example')] },
    ],
  });
  const other = mispEvent('Other', {
    threat_level_id: '4',
    Attribute: [mispAttribute('hostname', 'o.example')],
  });

  it('takes what is meant for detection, and fetches an event once', async () => {
    misp.events = [campaign, other];
    await misp.connect(app);
    const values = ['198.51.100.2', '2001:db8::7', md5, 'c2.example', 'http://c2.example/gate'];
    await holds(misp, {
      Campaign: values.map((value) => `${value} high live`),
      Other: ['o.example medium live'],
    });
    expect((await feedOf(misp)).streams[0]).toMatchObject({ stored: 2, skipped: 1 });
    expect(callsTo(campaign.uuid)).toHaveLength(1);
  });

  it('keeps its events when the manifest is something else', async () => {
    const mend = spoil(
      (url) => url.pathname.endsWith('/manifest.json'),
      (_call, response) => sendJson(response, 200, { error: 'Down for maintenance' }),
    );
    await eventually(async () =>
      expect((await feedOf(misp)).lastError?.message).toMatch(/not the manifest/),
    );
    expect(Object.keys(await holdingsOf(misp))).toHaveLength(2);
    mend();
  });

  it('follows changed and vanished events, past one that is broken', async () => {
    const broken = mispEvent('Broken', { timestamp: '9999999999' });
    const mend = spoil(
      (url) => url.pathname.includes(broken.uuid),
      (_call, response) => void response.end('{"Event": '),
    );
    const Attribute = [mispAttribute('domain', 'only.example')];
    const timestamp = String(Number(campaign.timestamp) + 1);
    misp.events = [broken, { ...campaign, timestamp, threat_level_id: '3', Attribute, Object: [] }];
    await app.call(routes.syncFeed, { params: { id: misp.id } });
    await eventually(async () =>
      expect(await holdingsOf(misp)).toEqual({ Campaign: ['only.example low live'] }),
    );
    mend();
  });
});

it('removes all that a feed has brought when it is deleted', async () => {
  for (const { id } of [otx, usm, taxii, misp])
    await app.call(routes.deleteFeed, { params: { id } });
  const { db, close } = await openDatabase(`${app.namespace}-threat-feed`);
  const kept = ['indicators', 'pulses', 'pulse-indicators', 'alarms', 'report-versions'];
  await eventually(async () => {
    const counts = await Promise.all(kept.map((name) => db.collection(name).countDocuments()));
    expect(counts).toEqual(kept.map(() => 0));
    expect((await app.call(routes.countFeedIndicators)).feeds).toEqual([]);
  }).finally(close);
  expect(relay.strays).toEqual([]);
});
