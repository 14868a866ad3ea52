import { routes, topics } from '@guardianx/contracts';
import { Bus } from '@guardianx/messaging';
import { eventually, openDatabase, openStream, startInstance } from '@guardianx/testing';
import { digestOf } from './rules/shipped-rules';

let app, bus;
beforeAll(async () => {
  app = await startInstance();
  bus = new Bus({
    brokers: process.env.KAFKA_BROKERS.split(','),
    namespace: app.namespace,
    partitions: 1,
  });
  await bus.connect();
});
afterAll(() => Promise.all([bus.close(), app.dispose()]));

const start = Date.parse('2026-03-14T09:00:00Z');
let rulesMade = 0;

/** Three failures for one user in a minute, with a message of its own so that tests stay apart. */
async function newRule({ threshold = 3, message = `failure-${++rulesMade}.`, ...more } = {}) {
  const definition = {
    name: `Rule ${rulesMade}`,
    severity: 'high',
    requiredPatterns: [{ fieldName: 'message', operation: 'equals', value: message }],
    detectionLogic: { operator: 'FREQUENCY', timeWindowSeconds: 60, threshold },
    groupBy: ['details.user'],
    ...more,
  };
  const { id } = await app.call(routes.createRule, { body: definition });
  const logs = (user, times) =>
    times.map((seconds) => ({
      message,
      timestamp: new Date(start + seconds * 1000).toISOString(),
      details: { user },
    }));
  const alerts = async () =>
    (await app.call(routes.listAlerts, { query: { ruleId: id } })).alerts.reverse();
  return {
    id,
    params: { id },
    definition,
    message,
    alerts,
    fail: (user, ...times) => app.call(routes.ingest, { body: { logs: logs(user, times) } }),
    /** Intake stamps the time of receipt itself, so another one has to go straight to Kafka. */
    failReceivedAt(receivedAt, user, ...times) {
      const batch = {
        id: crypto.randomUUID(),
        receivedAt,
        source: 'api',
        sourceType: 'test',
        format: 'json',
      };
      return bus.publish(topics.rawLogs, [
        { value: { ...batch, logs: logs(user, times).map((log) => JSON.stringify(log)) } },
      ]);
    },
    async expectAlerts(...expected) {
      await drained();
      expect(
        (await alerts()).map(({ group, count, status }) => [group['details.user'], count, status]),
      ).toEqual(expected);
    },
  };
}

let marker;
let markersSent = 0;

/** With one partition, all that was sent earlier has been evaluated once a later event has alerted. */
async function drained() {
  marker ??= await newRule({ threshold: 1 });
  await marker.fail(`marker-${++markersSent}`, 0);
  await eventually(async () => expect(await marker.alerts()).toHaveLength(markersSent));
}

describe('three failures for one user in a minute', () => {
  it('alerts once for each user who gets there, with no further event needed', async () => {
    const rule = await newRule();
    for (const user of ['a', 'b', 'c']) await rule.fail(user, 0);
    await rule.fail('slow', 0, 3600, 7200);
    await rule.fail('flood', ...Array(50).keys());
    await rule.fail('three', 100, 101, 102);
    await eventually(async () => expect(await rule.alerts()).toHaveLength(2));
    await rule.expectAlerts(['flood', 50, 'new'], ['three', 3, 'new']);

    expect((await rule.alerts()).map(({ relatedLogs }) => relatedLogs.length)).toEqual([20, 3]);
    const brief = await app.call(routes.listAlerts, {
      query: { ruleId: rule.id, relatedLogs: false },
    });
    expect(brief.alerts).toMatchObject([
      { count: 3, relatedLogs: [] },
      { count: 50, relatedLogs: [] },
    ]);
    expect(await app.call(routes.getRule, rule)).toMatchObject({
      triggerCount: 2,
      lastTriggered: expect.any(String),
      degraded: false,
    });
  });

  it('fires beside a second rule with a threshold of five', async () => {
    const three = await newRule();
    const five = await newRule({ threshold: 5, message: three.message });
    await three.fail('a', 0, 1, 2, 3, 4);
    await three.expectAlerts(['a', 5, 'new']);
    await five.expectAlerts(['a', 5, 'new']);
  });

  it('counts a hit that is 90 minutes late, with the evidence of all three, but not one 3 hours late', async () => {
    const rule = await newRule();
    await rule.failReceivedAt(Date.now() - 180 * 60_000, 'forgotten', 0, 40);
    await rule.failReceivedAt(Date.now() - 90 * 60_000, 'remembered', 0, 40);
    await rule.expectAlerts();
    await rule.fail('forgotten', 20);
    await rule.fail('remembered', 20);
    await rule.expectAlerts(['remembered', 3, 'new']);
    const [{ relatedLogs }] = await rule.alerts();
    expect(relatedLogs.map(({ timestamp }) => (Date.parse(timestamp) - start) / 1000)).toEqual([
      0, 20, 40,
    ]);
  });

  it('tells the stream of a new alert once, and then of its growth', async () => {
    const { socket, messages } = await openStream(app.url, await app.token());
    const rule = await newRule();
    const heard = () =>
      messages
        .filter(({ data }) => data.ruleId === rule.id)
        .map(({ change, data }) => [change, data.count]);
    await rule.fail('a', 0, 1, 2);
    await eventually(() => expect(heard()).toEqual([['created', 3]]));
    await rule.fail('a', 3);
    await eventually(() =>
      expect(heard()).toEqual([
        ['created', 3],
        ['updated', 4],
      ]),
    );
    await eventually(() =>
      expect(messages).toContainEqual({
        type: 'log',
        sampled: false,
        data: expect.objectContaining({ message: rule.message }),
      }),
    );
    socket.close();
  });
});

it('says that the engine is active', async () => {
  await drained();
  expect(await app.call(routes.getEngine)).toEqual({ status: 'active' });
});

describe('triage', () => {
  it('lets an alert grow while it is investigated, and never once it is closed', async () => {
    const rule = await newRule();
    await rule.fail('a', 0, 1, 2);
    await rule.expectAlerts(['a', 3, 'new']);
    const params = { id: (await rule.alerts())[0].id };

    await app.call(routes.updateAlert, {
      params,
      body: { status: 'investigating', assignedTo: 'night shift' },
    });
    await app.call(routes.addAlertNote, { params, body: { text: '$where is only text' } });
    await rule.fail('a', 3);
    await rule.expectAlerts(['a', 4, 'investigating']);

    await app.call(routes.updateAlert, { params, body: { status: 'resolved' } });
    await rule.fail('a', 4, 5);
    await rule.expectAlerts(['a', 4, 'resolved']);
    await rule.fail('a', 6);
    await rule.expectAlerts(['a', 4, 'resolved'], ['a', 3, 'new']);
    expect(await app.call(routes.getAlert, { params })).toMatchObject({
      assignedTo: 'night shift',
      relatedLogs: Array(4).fill({ message: rule.message }),
      notes: [{ text: '$where is only text', author: app.administrator.email }],
    });

    const { token } = await app.call(routes.createApiKey, {
      body: { name: 'triage', scopes: ['alerts:write'] },
    });
    expect(
      (await app.as(token).request(routes.updateAlert, { params, body: { status: 'new' } })).status,
    ).toBe(403);
    expect(await app.call(routes.updateAlert, { params, body: { status: 'new' } })).toMatchObject({
      status: 'new',
    });
  });

  it('searches for text as text', async () => {
    const rule = await newRule({ threshold: 1 });
    await rule.fail('x.*(\0', 0);
    await rule.fail('xyz', 0);
    await drained();
    const { alerts } = await app.call(routes.listAlerts, { query: { search: 'X.*(\0' } });
    expect(alerts.map(({ group }) => group['details.user'])).toEqual(['x.*(\0']);
  });
});

it('finds alerts by who is in their group or their evidence, and by time', async () => {
  const rule = await newRule({ threshold: 1 });
  const send = (seconds, more) => {
    const timestamp = new Date(start + seconds * 1000).toISOString();
    const log = { message: rule.message, timestamp, details: { user: 'LARCH\\Mira' }, ...more };
    return app.call(routes.ingest, { body: { logs: [log] } });
  };
  await send(0, { 'source.ip': '192.0.2.7' });
  await rule.expectAlerts(['LARCH\\Mira', 1, 'new']);
  await send(600, { 'host.name': 'DB-7' });
  await rule.expectAlerts(['LARCH\\Mira', 2, 'new']);

  const entity = 'user:larch\\MIRA';
  for (const [query, total] of [
    [{ entity }, 1],
    [{ entity: 'address:192.0.2.7' }, 1],
    [{ entity: 'host:db-7' }, 1],
    [{ entity: 'user:db-7' }, 0],
    [{ entity: 'user:larch' }, 0],
    [{ entity, from: '2026-03-14T10:10:00+01:00' }, 1],
    [{ entity, from: '2026-03-14T09:10:01Z' }, 0],
    [{ entity, to: '2026-03-14T09:00:00Z' }, 1],
    [{ entity, to: '2026-03-14T08:59:59Z' }, 0],
  ]) {
    expect([query, (await app.call(routes.listAlerts, { query })).total]).toEqual([query, total]);
  }
  expect((await app.request(routes.listAlerts, { query: { entity: 'mira' } })).status).toBe(400);
});

describe('rules', () => {
  it('made from a search alert on the events that it finds', async () => {
    const q = 'user.name:svc-* source.ip:10.0.0.0/8 destination.port:[1 TO 1024} -"dry run"';
    const rule = await newRule({
      threshold: 1,
      requiredPatterns: [{ operation: 'search', value: q }],
      groupBy: [],
    });
    const hit = { 'user.name': 'SVC-backup', 'source.ip': '10.2.3.4', 'destination.port': 22 };
    const logs = [
      { ...hit, message: 'plain' },
      { ...hit, message: 'mapped', 'source.ip': '::ffff:10.9.9.9' },
      { ...hit, message: 'a dry run' },
      { ...hit, message: 'outside', 'source.ip': '192.0.2.1' },
      { ...hit, message: 'high port', 'destination.port': 1024 },
      { ...hit, message: 'a person', 'user.name': 'mira' },
    ];
    await app.call(routes.ingest, { body: { logs } });
    await rule.expectAlerts([undefined, 2, 'new']);
    const [{ relatedLogs }] = await rule.alerts();
    expect(relatedLogs.map(({ message }) => message).sort()).toEqual(['mapped', 'plain']);
    const ids = (events) => events.map(({ id }) => id).sort();
    await eventually(async () =>
      expect(ids((await app.call(routes.listEvents, { query: { q } })).logs)).toEqual(
        ids(relatedLogs),
      ),
    );
  });

  it('keep their count through a new name, and start afresh with new logic', async () => {
    const rule = await newRule();
    await rule.fail('a', 0, 1);
    await rule.fail('b', 0, 1);
    await drained();
    await app.call(routes.replaceRule, {
      ...rule,
      body: { ...(await app.call(routes.getRule, rule)), name: 'Renamed' },
    });
    await rule.fail('a', 2);
    await rule.expectAlerts(['a', 3, 'new']);

    const detectionLogic = { operator: 'FREQUENCY', timeWindowSeconds: 90, threshold: 3 };
    await app.call(routes.replaceRule, { ...rule, body: { ...rule.definition, detectionLogic } });
    await rule.fail('b', 2);
    await rule.expectAlerts(['a', 3, 'new']);
  });

  it('do nothing while inactive, and leave their alerts when deleted', async () => {
    const rule = await newRule({ threshold: 1 });
    await rule.fail('before', 0);
    await drained();
    await app.call(routes.switchRule, { ...rule, body: { isActive: false } });
    await rule.fail('after', 0);
    await drained();
    await app.call(routes.deleteRule, rule);
    await rule.expectAlerts(['before', 1, 'new']);
    expect((await app.request(routes.getRule, rule)).status).toBe(404);
  });

  it('show as degraded at their cap', async () => {
    const rule = await newRule();
    await rule.fail('a', ...Array.from({ length: 2100 }, (_, n) => n * 100));
    await eventually(async () =>
      expect((await app.call(routes.getRule, rule)).degraded).toBe(true),
    );
  });

  it.each([
    [{ name: ' ' }, 'Rule name is required'],
    [{ requiredPatterns: [] }, 'At least one pattern is required'],
    [
      { requiredPatterns: [{ fieldName: 'message', operation: 'contains', value: '' }] },
      'All pattern values must be filled',
    ],
    [
      { requiredPatterns: [{ fieldName: 'message', operation: 'regex', value: '(a' }] },
      'Pattern 1 has an invalid regex',
    ],
    [
      { requiredPatterns: [{ fieldName: '*', operation: 'search', value: 'a (b' }] },
      'Pattern 1 has an invalid search: This bracket is never closed (at character 3)',
    ],
    [{ timeWindowSeconds: 5 }, 'differ'],
    [{ id: 'ssh-password-guessing' }, 'exists already'],
  ])('are refused for %j', async (fault, message) => {
    await expect(newRule(fault)).rejects.toThrow(message);
  });

  it('that were shipped are upgraded at a start, unless edited or deleted', async () => {
    const [edited, deleted, switchedOff] = [
      'ssh-password-guessing',
      'multiple-failed-logins',
      'ssh-guessing-then-success',
    ].map((id) => ({ params: { id } }));
    const shipped = await app.call(routes.getRule, switchedOff);
    await app.call(routes.replaceRule, {
      ...edited,
      body: { ...(await app.call(routes.getRule, edited)), severity: 'low' },
    });
    await app.call(routes.deleteRule, deleted);
    await app.call(routes.replaceRule, {
      ...switchedOff,
      body: { ...shipped, description: 'Older words', isActive: false },
    });
    await app.stop();

    // As an earlier release would have left things: it shipped the older words, and other versions of the rest.
    const { db, close } = await openDatabase(`${app.namespace}-correlation`);
    const { definition } = await db.collection('rules').findOne({ _id: shipped.id });
    await db.collection('shipped-rules').updateMany({}, { $set: { digest: 'earlier' } });
    await db
      .collection('shipped-rules')
      .updateOne({ _id: shipped.id }, { $set: { digest: digestOf(definition) } });
    await close();

    await app.start();
    expect(await app.call(routes.getRule, edited)).toMatchObject({ severity: 'low' });
    expect((await app.request(routes.getRule, deleted)).status).toBe(404);
    expect(await app.call(routes.getRule, switchedOff)).toMatchObject({
      description: shipped.description,
      isActive: false,
    });
  });
});
