import { routes, topics } from '@guardianx/contracts';
import { Bus } from '@guardianx/messaging';
import { auditTopicKey, sealedEntry } from '@guardianx/platform';
import {
  eventually,
  openDatabase,
  runGuardianx,
  startInstance,
  startStandIn,
} from '@guardianx/testing';

const secret = 'a secret that is for this test and no other';
const env = { GUARDIANX_SECRET: secret };
let app, bus, vendor;

beforeAll(async () => {
  vendor = await startStandIn(() => []);
  app = await startInstance({ env: { ...env, GUARDIANX_OUTBOUND_ALLOW: 'loopback' } });
  const brokers = process.env.KAFKA_BROKERS.split(',');
  bus = new Bus({ brokers, namespace: app.namespace, partitions: 1 });
  await bus.connect();
});
afterAll(async () => {
  vendor?.close();
  await bus?.close();
  await app?.dispose();
});

const list = (query) => app.call(routes.listAuditLogs, { query });
const logsOf = (query, count) =>
  eventually(async () => {
    const { logs } = await list(query);
    expect(logs).toHaveLength(count);
    return logs;
  });
const exported = async () => (await app.request(routes.exportAuditLogs)).text();
const sealed = (deed, address = '192.0.2.1', by = secret) =>
  sealedEntry(auditTopicKey(by), { address, userAgent: 'test' }, deed);

it('does not take a sign-in for a source that has sent something', async () => {
  const summary = await eventually(async () => {
    const answer = await app.call(routes.summariseEvents);
    expect(answer.sources).toMatchObject([{ source: 'GuardianX' }]);
    return answer;
  });
  expect(summary.stored).toBeNull();
  expect((await app.call(routes.listEvents, { query: { ownSignIns: false } })).total).toBe(0);
  expect((await app.call(routes.listSources)).unconfigured).toEqual([]);
});

it("records changes and exports in every service, with who and from where, and no source's secret", async () => {
  const { id: user_id } = await app.call(routes.getUser);
  const source = await app.call(routes.createSource, {
    body: {
      type: 'siem-generic',
      name: 'vendor',
      url: `${vendor.url}/s3cret-path`,
      authToken: 's3cret-token',
    },
    headers: { 'user-agent': 'a script', 'x-forwarded-for': '203.0.113.9' },
  });
  await app.call(routes.deleteSource, { params: { id: source.id } });
  await app.call(routes.switchRule, { params: { id: 'silent-source' }, body: { isActive: false } });
  await app.call(routes.exportEvents, { query: { q: 'user.name:root', format: 'csv' } });
  await app.call(routes.updateRetention, { body: { events: 400 } });

  const [exportEntry] = await logsOf({ event_type: 'events_exported' }, 1);
  expect(exportEntry.event_details).toEqual({ q: 'user.name:root', format: 'csv' });
  expect(await logsOf({ event_type: 'source_created' }, 1)).toMatchObject([
    {
      user_id,
      actor: app.administrator.email,
      ip_address: '127.0.0.1',
      user_agent: 'a script',
      outcome: 'success',
      event_details: { id: source.id, name: 'vendor' },
    },
  ]);
  await logsOf({ event_type: 'source_deleted' }, 1);
  expect(await logsOf({ event_type: 'rule_switched' }, 1)).toMatchObject([
    { event_details: { id: 'silent-source', name: 'Silent Source', isActive: false } },
  ]);
  expect(await logsOf({ event_type: 'retention_changed' }, 1)).toMatchObject([
    { event_details: { events: 400 } },
  ]);

  const everything = (await exported()) + app.run.stdout + app.run.stderr;
  expect(everything).toContain('source_created');
  for (const it of ['s3cret', secret, app.administrator.password, await app.token()])
    expect(everything).not.toContain(it);
  await logsOf({ event_type: 'audit_log_exported' }, 1);
});

it('records a change that failed', async () => {
  await app.request(routes.deleteRule, { params: { id: 'nothing' } });
  expect(await logsOf({ event_type: 'rule_deleted' }, 1)).toMatchObject([
    { outcome: 'failure', event_details: { id: 'nothing', status: 404 } },
  ]);
});

it("records a known caller's refusals without their repeats, and not the logs that it sends", async () => {
  const key = await app.call(routes.createApiKey, { body: { name: 'shipper' } });
  const shipper = app.as(key.token);
  await shipper.call(routes.ingest, { body: { logs: ['one'] } });
  await Promise.all(Array.from({ length: 30 }, () => shipper.request(routes.listAuditLogs)));
  const forged = await shipper.request(routes.ingest, {
    body: { source: 'guardianx', logs: ['one'] },
  });
  expect(forged.status).toBe(403);
  expect(await logsOf({ user_id: key.id }, 2)).toMatchObject(
    ['POST /api/security-log-ingestion', 'GET /api/audit-logs'].map((route) => ({
      event_type: 'access_denied',
      actor: 'shipper',
      outcome: 'failure',
      event_details: { route },
    })),
  );
});

it('pages newest first, twenty at a time, and filters', async () => {
  const deeds = Array.from({ length: 25 }, (_, n) => ({ type: 'drill', details: { n } }));
  await bus.publish(
    topics.auditEntries,
    deeds.map((deed) => sealed(deed, '192.0.2.7')),
  );
  const last = await logsOf({ ip_address: '192.0.2.7', page: 2 }, 5);
  expect(last.map(({ event_details }) => event_details.n)).toEqual([4, 3, 2, 1, 0]);
  expect(await list({ event_type: 'drill' })).toMatchObject({
    total: 25,
    page: 1,
    pageSize: 20,
    totalPages: 2,
  });
  const first = last[4].created_at;
  const justBefore = new Date(Date.parse(first) - 1).toISOString();
  expect((await list({ event_type: 'drill', from: first })).total).toBe(25);
  expect((await list({ event_type: 'drill', to: justBefore })).total).toBe(0);
  expect((await list({ from: '2100-01-01' })).total).toBe(0);
  expect((await app.call(routes.listAuditEventTypes)).eventTypes).toContain('drill');
});

it('drops a forged entry, and makes one entry and one event of a repeated one', async () => {
  const signIn = (name, by) => sealed({ type: 'login', as: { id: null, name } }, '192.0.2.8', by);
  const twice = signIn('twice');
  await bus.publish(topics.auditEntries, [signIn('forged', 'another secret'), twice]);
  await logsOf({ ip_address: '192.0.2.8' }, 1);
  await bus.publish(topics.auditEntries, [twice, signIn('last')]);
  const logs = await logsOf({ ip_address: '192.0.2.8' }, 2);
  expect(logs.map(({ actor }) => actor)).toEqual(['last', 'twice']);
  await eventually(async () => {
    const events = await app.call(routes.listEvents, { query: { q: 'source.ip:192.0.2.8' } });
    expect(events.logs.map(({ fields }) => fields['user.name'])).toEqual(['last', 'twice']);
  });
});

it('alerts on guessing at its own door', async () => {
  for (const name of ['ash', 'birch', 'cedar', 'elder', 'fir'])
    await app.anonymous.request(routes.login, {
      body: { email: `${name}@larch.example`, password: 'a wrong guess' },
    });
  const [alert] = await eventually(async () => {
    const { alerts } = await app.call(routes.listAlerts, {
      query: { ruleId: 'guardianx-password-guessing' },
    });
    expect(alerts).toMatchObject([{ count: 5, group: { 'source.ip': '127.0.0.1' } }]);
    return alerts;
  });
  expect(alert.relatedLogs).toContainEqual(
    expect.objectContaining({
      source: 'GuardianX',
      category: 'Authentication',
      fields: expect.objectContaining({
        'user.name': 'ash@larch.example',
        'event.outcome': 'failure',
      }),
    }),
  );
  expect(await exported()).not.toContain('a wrong guess');

  await app.call(routes.updateAlert, { params: { id: alert.id }, body: { status: 'dismissed' } });
  expect(await logsOf({ event_type: 'alert_updated' }, 1)).toMatchObject([
    { event_details: { id: alert.id, status: 'dismissed' } },
  ]);
});

it('has `audit verify` name a changed entry and the missing last one', async () => {
  const verify = () => runGuardianx(['audit', 'verify', '--data-dir', app.dataDir], { env });
  expect(await verify()).toMatchObject({
    code: 0,
    stdout: '',
    stderr: expect.stringContaining('is intact'),
  });

  const { head } = await app.call(routes.verifyAuditLogs);
  const { db, close } = await openDatabase(`${app.namespace}-audit`);
  await db.collection('entries').updateOne({ _id: 2 }, { $set: { details: 7 } });
  await db.collection('entries').deleteOne({ _id: head.sequence });
  await close();

  const { code, stdout } = await verify();
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { kind: 'changed', sequence: 2 },
    { kind: 'removed', sequence: head.sequence },
  ]);
  expect(code).toBe(1);
  expect((await list({ pageSize: 1000 })).logs).toHaveLength(head.sequence - 1);
});
