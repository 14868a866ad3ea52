import { routes } from '@guardianx/contracts';
import {
  eventually,
  makeCertificate,
  microsoftRecords,
  MicrosoftTenant,
  openDatabase,
  openStream,
  startInstance,
  startRelay,
} from '@guardianx/testing';
import { randomUUID } from 'node:crypto';

const { activity, alert, changeOf, directoryAudit, logonOf, signIn } = microsoftRecords;
const minute = 60_000;
const day = 24 * 60 * minute;
const ago = (ms) => Date.now() - ms;
const refusal = (status, code) => ({ status, body: { error: { code, message: 'Refused.' } } });

let app, relay, database;

beforeAll(async () => {
  relay = await startRelay();
  app = await startInstance({ env: relay.env });
  database = await openDatabase(`${app.namespace}-o365-connector`);
});
afterAll(async () => {
  await database?.close();
  await app?.dispose();
  relay?.close();
});

/** The tests mostly wait for rate limits, so they run together, each with a tenant and a key of its own. */
async function newTenant(cloud) {
  const tenant = new MicrosoftTenant(randomUUID(), cloud);
  relay.servers.push(tenant);
  const name = tenant.tenantId;
  const scopes = ['events:read', 'alerts:read', 'sources:read', 'sources:write'];
  const api = app.as((await app.call(routes.createApiKey, { body: { name, scopes } })).token);
  const settings = { kind: 'microsoft-365', name, pollingInterval: 5, ...tenant.settings };
  const params = {};

  const health = async () => {
    const { integrations } = await api.call(routes.listTenants);
    return integrations.find(({ id }) => id === params.id);
  };
  const events = async () => {
    const query = { q: `metadata.integration:"${name}"`, from: '2000-01-01' };
    return (await api.call(routes.listEvents, { query })).logs;
  };
  return {
    ...{ tenant, api, settings, params, health, events },
    async connect(streams, more) {
      const body = { ...settings, streams, ...more };
      params.id = (await api.call(routes.createTenant, { body })).id;
    },
    /** Until each stream has begun and finished a sync. */
    async synced() {
      let since = new Date().toISOString();
      for (let round = 0; round < 2; round++) {
        since = await eventually(async () => {
          const { streams, lastSync } = await health();
          expect(streams.filter((it) => !(it.lastSync > since))).toEqual([]);
          return lastSync;
        }, 100_000);
      }
    },
    /** Starts a paused tenant as if each of these streams had last run with `cursor`. */
    async resumeAt(streams, cursor) {
      const text = JSON.stringify({ v: 1, ...cursor });
      const cursors = Object.fromEntries(streams.map((id) => [id, text]));
      await database.db
        .collection('integration-states')
        .insertOne({ _id: params.id, v: 1, leaseUntil: new Date(0), cursors });
      await api.call(routes.updateTenant, { params, body: { active: true } });
    },
    holds: (messages) =>
      eventually(async () => {
        const found = await events();
        expect(found.map(({ message }) => message).sort()).toEqual(messages.toSorted());
        return found;
      }),
    async problems(more) {
      const { streams } = await api.call(routes.testNewTenant, { body: { ...settings, ...more } });
      return Object.fromEntries(streams.map(({ id, problem }) => [id, problem?.message]));
    },
  };
}

const callsTo = (tenant, ending) => tenant.calls.filter(({ url }) => url.pathname.endsWith(ending));
const together = (title, test) => it.concurrent(title, test, 240_000);

together('fires the default rules on records that are late, out of order and twice', async () => {
  const { tenant, api, connect, synced, events } = await newTenant();
  await connect(['sign-ins', 'entra-activity', 'sharepoint-activity']);
  await synced();

  const at = (second) => ago(80 * minute) + second * 1000;
  const failures = (user, count) =>
    Array.from({ length: count }, (_, n) => signIn(at(n * 20), user, 50126));
  // Three failures must not become six because both APIs report them.
  const signIns = [...failures('mira@larch.example', 5), ...failures('omar@larch.example', 3)];
  const changes = ['Add user', 'Add member to group', 'Add member to role'].map((what, n) =>
    changeOf(directoryAudit(at(n * 60), what)),
  );
  const files = ['FileAccessed', 'FileDownloaded', 'AnonymousLinkCreated'].map((what, n) =>
    activity(at(n * 60), what, 'noor@larch.example'),
  );
  const feeds = {
    'Audit.AzureActiveDirectory': [...signIns.map(logonOf), ...changes],
    'Audit.SharePoint': files,
  };
  for (const [contentType, records] of Object.entries(feeds)) {
    for (const record of records.toReversed()) tenant.activity.add(contentType, [record]);
    tenant.activity.add(contentType, records);
  }
  tenant.graph.add('sign-ins', at(0), ...signIns.toReversed(), ...signIns);
  await synced();
  await eventually(async () => expect(await events()).toHaveLength(8 + 8 + 3 + 3));
  expect(new Set((await events()).map(({ source }) => source))).toEqual(new Set(['Microsoft 365']));

  // Once this one has joined its alert, so has every hit before it.
  tenant.graph.add('sign-ins', at(100), signIn(at(100), 'mira@larch.example', 50126));
  const alertsOf = async (ruleId) =>
    (await api.call(routes.listAlerts, { query: { ruleId } })).alerts
      .filter(({ group }) => group['user.name'].endsWith('@larch.example'))
      .map(({ group, count }) => [group['user.name'], count]);
  await eventually(async () => {
    expect(await alertsOf('multiple-failed-logins')).toEqual([['mira@larch.example', 6]]);
    expect(await alertsOf('privilege-escalation-sequence')).toEqual([['ines@larch.example', 3]]);
    expect(await alertsOf('data-exfiltration-pattern')).toEqual([['noor@larch.example', 3]]);
  });
});

together("reads seven days at Graph's pace, and counts a malformed record once", async () => {
  const { tenant, connect, synced, holds, health } = await newTenant();
  const add = (time, what) =>
    tenant.graph.add('directory-audits', time, directoryAudit(time, what));
  add(ago(8 * day), 'Too old');
  add(ago(6.9 * day), 'Old');
  tenant.graph.add('directory-audits', ago(minute), null, { activityDisplayName: 'No id' });
  await connect(['directory-audits', 'sign-ins']);
  await synced();
  add(Date.now(), 'New');

  const events = await holds(['New by ines@larch.example', 'Old by ines@larch.example']);
  expect(events.map(({ metadata }) => metadata.backfill)).toEqual([undefined, true]);
  expect((await health()).streams[0]).toMatchObject({ skipped: 2, problem: null });
  // The calls of both streams, as they arrived, which is a little after they were sent.
  const spans = tenant.calls.slice(5).map(({ at }, n) => at - tenant.calls[n].at);
  expect(Math.min(...spans)).toBeGreaterThan(5000);
});

together('marks an alert and its findings as backfill until a later hit joins', async () => {
  const { tenant, api, connect } = await newTenant();
  const user = 'tove@birch.example';
  const failure = (time) => logonOf(signIn(time, user, 50126));
  const history = [5, 4, 3, 2, 1].map((n) => failure(ago(n * 1000)));
  tenant.activity.add('Audit.AzureActiveDirectory', history, ago(minute));
  const { socket, messages } = await openStream(app.url, await app.token());
  const announced = (expected) =>
    eventually(() => {
      const own = messages.filter(({ data }) => data.group?.['user.name'] === user);
      expect(own.map(({ change, data }) => [change, data.backfill])).toEqual(expected);
      return api.call(routes.getAlert, { params: { id: own[0].data.id } });
    });

  try {
    await connect(['entra-activity']);
    expect(await announced([['created', true]])).toMatchObject({ count: 5, backfill: true });
    tenant.activity.add('Audit.AzureActiveDirectory', [failure(Date.now())]);
    const joined = await announced([
      ['created', true],
      ['updated', undefined],
    ]);
    expect([joined.count, joined.backfill]).toEqual([6, undefined]);
  } finally {
    socket.close();
  }
});

together('stores each version of an alert, with a certificate in a national cloud', async () => {
  const { tenant, connect, holds } = await newTenant('gcc-high');
  const keys = makeCertificate();
  tenant.certificate = keys.certificate;
  const first = alert(ago(9 * day), 'A phishing link was clicked');
  const update = (time, status) =>
    tenant.graph.add('alerts', time, {
      ...first,
      status,
      lastUpdateDateTime: new Date(time).toISOString(),
    });
  update(ago(day), 'inProgress');
  await connect(['alerts'], { clientSecret: undefined, ...keys });
  await holds([first.title]);
  update(Date.now(), 'resolved');

  const versions = await holds([first.title, first.title]);
  expect(versions.map(({ fields }) => fields['event.id'])).toEqual([first.id, first.id]);
  expect(tenant.calls[0].url.host).toBe('graph.microsoft.us');
  expect(tenant.calls[0].headers.prefer).toBe('include-unknown-enum-members');
});

together('starts only missing subscriptions, and none twice in 15 minutes', async () => {
  const { tenant, api, params, connect, synced, health } = await newTenant();
  tenant.activity.subscriptions.add('Audit.Exchange');
  await connect(['exchange-activity', 'general-activity', 'dlp-activity']);
  await synced();
  const started = () =>
    callsTo(tenant, '/start').map(({ url }) => url.searchParams.get('contentType'));
  expect(started().sort()).toEqual(['Audit.General', 'DLP.All']);

  // An edit starts the streams afresh, as a restart does.
  await api.call(routes.updateTenant, { params, body: { streams: ['dlp-activity'] } });
  tenant.activity.subscriptions.clear();
  await eventually(async () =>
    expect((await health()).streams[0].problem.message).toMatch(/not started.*AF20022/),
  );
  expect(started()).toHaveLength(2);
});

together('waits a quarter of an hour after a refused start, and says why', async () => {
  const { tenant, connect, health } = await newTenant();
  tenant.activity.isAuditing = false;
  await connect(['exchange-activity', 'alerts']);
  await eventually(async () => expect((await health()).state).toBe('degraded'));
  const { problem, retryAt } = (await health()).streams[1];
  expect(problem.message).toMatch(/^Auditing is switched off/);
  expect(Date.parse(retryAt) - callsTo(tenant, '/start')[0].at).toBeGreaterThan(15 * minute);
});

together('passes blobs that are gone or broken, and reads each of the rest once', async () => {
  const { tenant, connect, synced, holds, health } = await newTenant();
  const add = (content, age = minute) => tenant.activity.add('Audit.Exchange', content, ago(age));
  const sent = (user) => activity(ago(day), 'Send', user, { Workload: 'Exchange' });
  add([sent('gone')]).isExpired = true;
  add({ not: 'a list' });
  const good = add([sent('mira'), 7]);
  add([sent('omar')], 6.9 * day);
  await connect(['exchange-activity']);
  await synced();

  await holds(['Send by mira', 'Send by omar']);
  expect((await health()).streams[0]).toMatchObject({ stored: 2, skipped: 3, lastError: null });
  expect(callsTo(tenant, good.id)).toHaveLength(1);
});

together('takes up what Microsoft still has after a long outage, and names the gap', async () => {
  const { tenant, params, connect, resumeAt, holds, health } = await newTenant();
  tenant.activity.add('Audit.General', [activity(ago(6 * day), 'Kept', 'mira')], ago(6 * day));
  tenant.graph.add('alerts', ago(29 * day), alert(ago(29 * day), 'Kept too'));
  const streams = ['alerts', 'general-activity', 'dlp-activity'];
  await connect(streams, { active: false });
  await resumeAt(streams, { startedAt: ago(60 * day), upTo: ago(40 * day) });

  const events = await holds(['Kept by mira', 'Kept too']);
  expect(events.filter(({ metadata }) => metadata.backfill)).toEqual([]);
  expect((await health()).streams).toMatchObject([
    { lastError: null, skipped: 1, lastSkip: expect.stringMatching(/is lost.* 30 days/) },
    { lastError: null, skipped: 1, lastSkip: expect.stringMatching(/is lost.* 7 days/) },
    { lastError: null, skipped: 1 },
  ]);
  // After a pause of three weeks, Graph still gives the overlap again.
  const known = { _id: new RegExp(`^${params.id}/`), expiresAt: { $lt: new Date(ago(-40 * day)) } };
  const latest = await database.db
    .collection('seen-records')
    .findOne(known, { sort: { expiresAt: -1 } });
  expect(latest.expiresAt.getTime()).toBeGreaterThan(ago(-30 * day));
});

together('finds in its daily review what appeared two days late', async () => {
  const { tenant, connect, resumeAt, holds } = await newTenant();
  const time = ago(2 * day);
  tenant.graph.add('directory-audits', time, directoryAudit(time, 'Late'));
  tenant.activity.add('Audit.General', [activity(time, 'Late', 'mira')], time);
  const streams = ['directory-audits', 'general-activity'];
  await connect(streams, { active: false });
  await resumeAt(streams, { startedAt: ago(9 * day), upTo: ago(minute) });
  await holds(['Late by ines@larch.example', 'Late by mira']);
});

together('collects past a blob that keeps failing, and takes it once it can be read', async () => {
  const { tenant, connect, holds, health } = await newTenant();
  const add = (user, age) =>
    tenant.activity.add('Audit.Exchange', [activity(ago(age), 'Send', user)], ago(age));
  const stuck = add('stuck', 6.5 * day);
  add('beside', 6.5 * day);
  tenant.interfere = ({ url }) =>
    url.pathname.endsWith(stuck.id) ? refusal(500, 'AF50000') : undefined;
  await connect(['exchange-activity']);
  await eventually(async () =>
    expect((await health()).streams[0].problem.message).toMatch(/blobs cannot be read.*AF50000/),
  );
  add('new', 0);
  const [latest] = await holds(['Send by beside', 'Send by new']);
  expect(latest.metadata.backfill).toBeUndefined();

  tenant.interfere = undefined;
  await holds(['Send by beside', 'Send by new', 'Send by stuck']);
  await eventually(async () => expect((await health()).state).toBe('connected'));
});

together('tests each stream with a real call, and names what is missing', async () => {
  const { tenant, problems } = await newTenant();
  expect(Object.values(await problems())).toEqual(Array(8).fill(undefined));
  expect(tenant.calls.map(({ method }) => method)).toEqual(Array(8).fill('GET'));

  tenant.activity.isAuditing = false;
  tenant.interfere = ({ url }) => {
    if (url.pathname.endsWith('signIns'))
      return refusal(403, 'Authentication_RequestFromNonPremiumTenantOrB2CTenant');
    if (url.pathname.endsWith('alerts_v2')) return refusal(403, 'Forbidden');
    if (url.search.includes('DLP.All')) return refusal(401, 'AF10001');
  };
  expect(await problems()).toMatchObject({
    'directory-audits': undefined,
    'sign-ins': expect.stringContaining('no Entra ID P1 or P2 licence'),
    alerts: expect.stringMatching(/^Consent is missing.*SecurityAlert\.Read\.All/),
    'exchange-activity': expect.stringMatching(/^Auditing is switched off/),
    'dlp-activity': expect.stringMatching(/^Consent is missing.*ActivityFeed\.Read/),
  });

  const streams = ['alerts'];
  tenant.interfere = () => ({ status: 403, body: undefined });
  expect((await problems({ streams })).alerts).toMatch(/A proxy or a firewall/);
  expect((await problems({ streams, clientSecret: 'its-id' })).alerts).toMatch(/secret is wrong/);
  tenant.refusal = { error: 'invalid_client', code: 7000222 };
  expect((await problems({ streams })).alerts).toMatch(/secret has expired/);
});

together('refuses settings that could never work', async () => {
  const { api, settings } = await newTenant();
  const refused = (more) => api.failure(routes.createTenant, { body: { ...settings, ...more } });
  expect(await refused({ streams: [] })).toEqual([400, 'Please choose at least one stream']);
  expect(await refused({ clientSecret: undefined, certificate: 'x' })).toEqual([
    400,
    'Give either a client secret, or a certificate and its private key',
  ]);
});

describe('the proxy', () => {
  const proxy = (action, params, caller = app) =>
    caller.call(routes.graphProxy, { body: { action, params } });
  const failure = (action, params, caller = app) =>
    caller.failure(routes.graphProxy, { body: { action, params } });

  /** A tenant with no secret, and what a person who has signed in to it would send. */
  async function savedTenant() {
    const made = await newTenant();
    const { tenantId, clientId } = made.tenant;
    made.params.id = (await proxy('saveCredentials', { tenantId, clientId })).id;
    return { ...made, own: { tenantId, accessToken: made.tenant.userToken() } };
  }

  together('gives up on Graph after 30 seconds', async () => {
    const { tenant, own } = await savedTenant();
    tenant.interfere = () => 'never';
    const timedOut = [504, 'Request timed out while fetching Office 365 logs'];
    expect(await failure('getAuditLogs', own)).toEqual(timedOut);
  });

  together('saves a tenant with no streams, renames it and removes it', async () => {
    const { tenant, own, health } = await savedTenant();
    const { tenantId, clientId } = tenant;
    expect(
      await proxy('saveCredentials', { tenantId, clientId, tenantName: 'Larch' }),
    ).toMatchObject({
      message: 'Successfully connected to Office 365',
      localStorageConfig: { tenantId, clientId, tenantName: 'Larch', isConnected: true },
    });
    expect(await health()).toMatchObject({ name: 'Larch', streams: [], secretsSet: [] });

    for (let time = 0; time < 2; time++)
      expect((await proxy('removeCredentials', { tenantId })).removeFromLocalStorage).toBe(true);
    expect(await failure('getAuditLogs', own)).toEqual([409, 'Office 365 not configured']);
    expect(tenant.calls).toEqual([]);
  });

  together("keeps a collecting tenant's secret, cloud and app", async () => {
    const { tenant, connect, health } = await newTenant('gcc-high');
    const { tenantId, clientId } = tenant;
    await connect(['alerts'], { active: false });
    await proxy('saveCredentials', { tenantId, clientId });
    expect(await health()).toMatchObject({ secretsSet: ['clientSecret'], streams: [{}] });
    const [status] = await failure('saveCredentials', { tenantId, clientId: randomUUID() });
    expect(status).toBe(409);
  });

  together('serves days, filter, top and skip across pages', async () => {
    const { tenant, own } = await savedTenant();
    for (let n = 0; n < 130; n++)
      tenant.graph.add('directory-audits', ago(n * minute), directoryAudit(0, `Change ${n}`));
    tenant.graph.add('directory-audits', ago(8 * day), directoryAudit(0, 'Old'));
    const read = async (more) =>
      (await proxy('getAuditLogs', { ...own, ...more })).value.map((it) => it.activityDisplayName);

    expect(await read()).toHaveLength(25);
    expect(await read({ skip: 99, top: 2 })).toEqual(['Change 99', 'Change 100']);
    const filter = "activityDisplayName eq 'Old'";
    expect([await read({ filter }), await read({ filter, days: 9 })]).toEqual([[], ['Old']]);
    expect(tenant.calls.filter(({ url }) => url.searchParams.has('$skip'))).toEqual([]);
  });

  together('ingests page by page, and each record once', async () => {
    const { tenant, own, api } = await savedTenant();
    for (const time of [Date.now(), ...Array(100).fill(ago(day))])
      tenant.graph.add('directory-audits', time, directoryAudit(time, 'Update device'));
    const first = await proxy('ingestAuditLogs', own);
    const last = await proxy('ingestAuditLogs', { ...own, next: first.next });
    expect([first.ingested, last.ingested, last.next]).toEqual([100, 1, null]);
    const again = await proxy('ingestAuditLogs', own);
    expect(again.message).toBe('No new Office 365 logs found for ingestion');

    const total = async (more) => {
      const q = `metadata.integration:"${tenant.tenantId}" ${more}`;
      return (await api.call(routes.listEvents, { query: { q, from: '2000-01-01' } })).total;
    };
    await eventually(async () =>
      expect([await total(''), await total('metadata.backfill:true')]).toEqual([101, 100]),
    );
  });

  together('says why Graph could not be read, and shows the token to nobody else', async () => {
    const { tenant, own } = await savedTenant();
    const failed = (reason) => `Failed to fetch Office 365 audit logs: ${reason}`;
    const { id } = await proxy('getAuditLogs', own);
    expect(await failure('getAuditLogs', { ...own, filter: 'nonsense' })).toEqual([
      400,
      failed('Microsoft answered 400: Invalid filter clause (BadRequest)'),
    ]);
    const links = [
      'https://elsewhere.example.net/v1.0/auditLogs/directoryAudits',
      'https://graph.microsoft.com/v1.0/me/messages',
    ];
    for (const next of links)
      expect((await failure('ingestAuditLogs', { ...own, next }))[0]).toBe(400);

    const message = `${own.accessToken} has expired`;
    tenant.interfere = () => ({ status: 401, body: { error: { code: 'Expired', message } } });
    const body = { action: 'getAuditLogs', params: own };
    const response = await app.request(routes.graphProxy, { body });
    expect([response.status, await response.json()]).toEqual([
      502,
      {
        success: false,
        message: failed('Microsoft answered 401: … has expired (Expired)'),
        error: 'authentication',
        value: [],
      },
    ]);

    const trail = await eventually(async () => {
      const text = JSON.stringify(
        await app.call(routes.listAuditLogs, { query: { pageSize: 500 } }),
      );
      expect(text).toContain(id);
      return text;
    });
    const kept = [trail, app.run.stdout, app.run.stderr];
    for (const collection of await database.db.collections())
      kept.push(JSON.stringify(await collection.find().toArray()));
    expect(kept.filter((text) => text.includes(own.accessToken))).toEqual([]);
  });

  together('names what is wrong with a request', async () => {
    const clientId = randomUUID();
    await Promise.all([savedTenant(), savedTenant()]);
    const cases = [
      ['saveCredentials', { clientId }, 'Tenant ID is required'],
      ['saveCredentials', { clientId, tenantId: ' ' }, 'Tenant ID is required'],
      ['saveCredentials', { clientId, tenantId: 'larch' }, 'Tenant ID must be a valid GUID format'],
      ['removeCredentials', undefined, 'Tenant ID is required'],
      ['getAuditLogs', undefined, 'Access token is required'],
      ['dance', {}, expect.stringContaining('Use saveCredentials')],
    ];
    for (const [action, params, message] of cases)
      expect(await failure(action, params)).toEqual([400, message]);
  });

  together('lets analysts pull, and only administrators save and remove', async () => {
    const { tenant, own } = await savedTenant();
    const { tenantId, clientId } = tenant;
    const actions = Object.entries({
      getAuditLogs: own,
      ingestAuditLogs: own,
      saveCredentials: { tenantId, clientId },
      removeCredentials: { tenantId },
    });
    const statuses = (token) =>
      Promise.all(actions.map(async (it) => (await failure(...it, app.as(token)))[0]));
    const as = async (role) => (await app.userWith(role)).session.access_token;
    expect(await statuses(await as('viewer'))).toEqual([403, 403, 403, 403]);
    expect(await statuses(await as('analyst'))).toEqual([200, 200, 403, 403]);
    const body = { name: 'Bound', source: 'firewall', scopes: ['sources:read', 'events:write'] };
    const bound = await app.call(routes.createApiKey, { body });
    expect(await statuses(bound.token)).toEqual([200, 403, 403, 403]);
  });
});

afterAll(() => expect(relay.strays).toEqual([]));
