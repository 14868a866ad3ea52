import { routes } from '@guardianx/contracts';
import { eventually, startInstance, startTestServers } from '@guardianx/testing';
import { alertsOf, batch, deliver, failure, failureRule, storedLines } from './traffic';

jest.setTimeout(240_000);

let servers, app, shipper, rule;
let nextId = 100;

beforeAll(async () => {
  servers = await startTestServers();
  app = await startInstance({ env: servers.env });
  rule = await app.call(routes.createRule, { body: failureRule(3, 60, 'user.name') });
  const { token } = await app.call(routes.createApiKey, { body: { name: 'shipper' } });
  shipper = app.as(token);
  await shipper.call(routes.ingest, { body: batch(attackOn('before')) });
  await expectAlertAndEvents('before', 3);
});

afterAll(async () => {
  await app?.dispose();
  await servers?.dispose();
});

const attackOn = (user) => [0, 1, 2].map((second) => failure(nextId++, second, user, '192.0.2.1'));

const linesOf = async (user) => (await storedLines(app)).filter((line) => line.includes(user));

const expectAlertAndEvents = (user, count) =>
  eventually(async () => {
    expect(await linesOf(user)).toHaveLength(count);
    const alerts = await alertsOf(app, rule.id);
    expect(alerts.filter(({ group }) => group['user.name'] === user)).toMatchObject([{ count }]);
  }, 120_000);

it('refuses logs while Kafka is down, and takes them when it is back', async () => {
  const pids = app.pids();
  await servers.server('kafka').stop();
  const refused = await shipper.request(routes.ingest, { body: batch(attackOn('refused')) });
  const protocols = await Promise.all(
    [
      [routes.hecSendEvent, { event: 'refused' }],
      [routes.hecHealth],
      [{ ...routes.elasticSendDocument, path: '/elasticsearch/logs/_doc' }, { message: 'refused' }],
      [
        routes.otlpSendLogs,
        { resourceLogs: [{ scopeLogs: [{ logRecords: [{ body: { stringValue: 'refused' } }] }] }] },
      ],
    ].map(async ([route, body]) => {
      const answer = await shipper.request(route, { body });
      return [answer.status, answer.headers.has('retry-after'), await answer.json()];
    }),
  );
  const readiness = await app.anonymous.request(routes.checkReady);
  await servers.server('kafka').start();

  expect(refused.status).toBe(503);
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
  expect(await refused.json()).toEqual({ success: false, message: expect.any(String) });
  expect(readiness.status).toBe(503);
  expect(protocols).toMatchObject([
    [503, true, { code: 9 }],
    [503, true, { code: 18 }],
    [503, true, { error: { type: expect.any(String) }, status: 503 }],
    [503, true, { message: expect.stringContaining('Kafka') }],
  ]);

  await deliver(app, attackOn('retried'));
  await expectAlertAndEvents('retried', 3);
  expect(await linesOf('refused')).toEqual([]);
  expect(app.pids()).toEqual(pids);
});

it('accepts logs while MongoDB is down, and stores them when it is back', async () => {
  const pids = app.pids();
  await servers.server('mongodb').stop();
  const answers = [
    await shipper.request(routes.ingest, { body: batch(attackOn('waiting')) }),
    await app.request(routes.ingest, {
      body: batch(attackOn('waiting')),
      headers: { 'idempotency-key': 'during the outage' },
    }),
  ];
  const refusal = await shipper.request(routes.listRules);
  const health = await app.call(routes.getSystemHealth);
  await servers.server('mongodb').start();

  expect(health).toMatchObject({
    healthy: false,
    kafka: { ready: true },
    mongodb: { ready: false },
  });
  expect(refusal.status).toBe(403);
  await eventually(async () => {
    const denied = await app.call(routes.listAuditLogs, { query: { event_type: 'access_denied' } });
    expect(denied.logs).toMatchObject([{ actor: 'shipper' }]);
  });

  expect(answers.map(({ status }) => status)).toEqual([202, 202]);
  await expectAlertAndEvents('waiting', 6);
  expect(app.pids()).toEqual(pids);
});
