import { ownPartitions, routes, topics } from '@guardianx/contracts';
import { freePort } from '@guardianx/local-servers';
import { Bus } from '@guardianx/messaging';
import { eventually, makeCertificate, startInstance, storedEvents } from '@guardianx/testing';
import { eventWith } from '@guardianx/testing/events';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect } from 'node:net';
import { connect as connectTls } from 'node:tls';

let app;
beforeAll(async () => (app = await startInstance()));
afterAll(() => app.dispose());

const add = (body) => app.call(routes.createSource, { body });
const look = ({ id }) => app.call(routes.getSource, { params: { id } });
const send = (source, logs, more) => app.call(routes.ingest, { body: { source, logs, ...more } });
const stored = (source, messages) => storedEvents(app, { source }, messages);
const line = (message) => `<38>Mar 14 09:00:00 elm pumpd: ${message}\n`;

async function refusal(route, input) {
  const response = await app.request(route, input);
  return `${response.status} ${(await response.json()).message}`;
}

async function opened(port, options) {
  const socket = connect({ port, host: '127.0.0.1', ...options });
  await once(socket, 'connect');
  return socket.on('error', () => undefined).resume();
}

describe('settings', () => {
  it.each([
    [{ type: 'siem-generic' }, '400 URL is required'],
    [{ type: 'office365', url: 'ftp://HOST' }, '400 url: It must start with http://'],
    [{ type: 'office365', url: 'https://a:b@HOST' }, '400 url: A URL may not hold a user name'],
    [{ type: 'office365', url: 'https://HOST', pollingInterval: 4999 }, 'at least 5 seconds'],
    [{ type: 'http', name: 'guardianx' }, '409 The name'],
    [{ type: 'http', extractors: ['(?<a>x)', '(?<a>'] }, '400 extractors.1: '],
    [{ type: 'syslog', port: 6514, allowedSenders: ['10/8'] }, '400 allowedSenders: "10/8" is not'],
    [{ type: 'syslog', port: 6514, protocol: 'tls' }, '400 protocol: TLS needs a certificate'],
  ])('refuses %j', async (body, reason) => {
    const url = body.url?.replace('HOST', new URL(app.url).host);
    expect(await refusal(routes.createSource, { body: { ...body, url } })).toContain(reason);
  });

  it('refuses to call loopback unless the operator allows it', async () => {
    const body = { type: 'siem-generic', url: app.url };
    expect(await refusal(routes.createSource, { body })).toMatch(/^400 .*GUARDIANX_OUTBOUND_ALLOW/);
  });

  it('reads a date in the order that the request or else the source gives', async () => {
    await add({ type: 'http', name: 'dated', dateOrder: 'dmy' });
    await send('dated', [{ time: '01/02/2026 09:00', message: 'by source' }]);
    await send('dated', [{ time: '01/02/2026 09:00', message: 'by request' }], {
      dateOrder: 'mdy',
    });
    const events = await stored('dated', ['by source', 'by request']);
    expect(events.map(({ timestamp }) => timestamp.slice(0, 10))).toEqual([
      '2026-02-01',
      '2026-01-02',
    ]);
  });

  it('refuses a name or a port that is taken', async () => {
    const port = await freePort();
    await add({ type: 'syslog', name: 'first', port });
    const again = (body) => refusal(routes.createSource, { body });
    expect(await again({ type: 'http', name: 'first' })).toBe(
      '409 There is already a source named "first"',
    );
    expect(await again({ type: 'syslog', port })).toBe(
      `409 Port ${port} belongs to the source "first"`,
    );
    expect(await again({ type: 'syslog', port: app.port })).toBe(
      `409 Port ${app.port} is taken by another program`,
    );
    const { id } = await add({ type: 'syslog', protocol: 'udp', port: app.port });
    expect(
      await refusal(routes.updateSource, {
        params: { id },
        body: { type: 'syslog', port: app.port },
      }),
    ).toMatch(/^409/);
  });

  it("reads logs by their source's settings, as the preview said, and counts those that it cannot", async () => {
    const reading = {
      timezone: 'Asia/Tokyo',
      extractors: ['^door (?<door.id>\\d+) opened by (?<user.name>\\w+)'],
    };
    const logs = ['door 7 opened by mira', 'something else', line('door 8 opened by tovi').trim()];
    const source = await add({ type: 'http', name: 'doors', sourceType: 'badges', ...reading });
    const { events: shown } = await app.call(routes.previewEvents, { body: { logs, ...reading } });
    await send('doors', [...logs, '']);

    const events = await stored(
      'doors',
      shown.map(({ message }) => message),
    );
    expect(events.map(({ fields }) => fields)).toEqual(shown.map(({ fields }) => fields));
    expect(events[0]).toMatchObject({ sourceType: 'badges', details: { user: 'mira' } });
    expect(events[2].timestamp).toMatch(/-03-14T00:00:00.000Z$/);
    await eventually(async () =>
      expect(await look(source)).toMatchObject({
        lastMessage: expect.any(String),
        activity: { events: 3, parseFailures: 1, dropped: 1, lagSeconds: expect.any(Number) },
      }),
    );

    await app.call(routes.disconnectSource, { params: { id: source.id } });
    expect(await refusal(routes.ingest, { body: { source: 'doors', logs } })).toBe(
      '403 The source "doors" is disconnected',
    );
    await app.call(routes.deleteSource, { params: { id: source.id } });
    const { unconfigured } = await app.call(routes.listSources);
    expect(unconfigured).toContainEqual({
      name: 'doors',
      activity: expect.objectContaining({ events: 3 }),
    });
  });
});

it('stores a cloud record once for each source, and a test log every time', async () => {
  const record = (Id) => ({
    Id,
    CreationTime: '2026-03-14T09:00:00',
    RecordType: 6,
    Workload: 'SharePoint',
    Operation: Id,
    UserId: 'mira',
  });
  await send('tenant', [record('A'), record('A')]);
  await send('tenant', [record('A'), record('B')]);
  await send('tenant', [record('B')], { test: true, format: 'json' });
  await send('other tenant', [record('A')]);
  await stored('other tenant', ['A by mira']);
  const events = await stored('tenant', ['A by mira', 'B by mira', 'B by mira']);
  expect(events.map(({ metadata }) => metadata)).toContainEqual({
    isTest: true,
    format: 'json',
    manual: true,
  });
});

describe('listeners', () => {
  it('gives a port its own zone, changes it under an open connection, and frees it', async () => {
    const settings = {
      type: 'syslog',
      name: 'tokyo',
      port: await freePort(),
      timezone: 'Asia/Tokyo',
    };
    const params = { id: (await add(settings)).id };
    const socket = await opened(settings.port);
    socket.write(line('before'));
    await stored('tokyo', ['before']);
    await app.call(routes.updateSource, { params, body: { ...settings, timezone: 'Asia/Dubai' } });
    socket.write(line('after'));
    const events = await stored('tokyo', ['before', 'after']);
    expect(events.map(({ timestamp }) => timestamp.slice(11, 16))).toEqual(['00:00', '05:00']);

    await app.call(routes.disconnectSource, { params });
    await expect(opened(settings.port)).rejects.toThrow('ECONNREFUSED');
  });

  it('takes nothing from a stranger, and says who it was', async () => {
    const settings = {
      type: 'syslog',
      name: 'guarded',
      port: await freePort(),
      allowedSenders: ['192.0.2.0/24'],
    };
    const source = await add(settings);
    const udp = createSocket('udp4');
    udp.send(line('datagram'), settings.port, '127.0.0.1', () => udp.close());
    (await opened(settings.port)).write(line('stream'));
    await eventually(async () =>
      expect((await look(source)).activity).toMatchObject({
        dropped: 2,
        lastDrop: '127.0.0.1 is not an allowed sender',
      }),
    );

    await app.call(routes.updateSource, {
      params: { id: source.id },
      body: { ...settings, allowedSenders: ['127.0.0.0/8'] },
    });
    (await opened(settings.port)).end(line('friend'));
    await stored('guarded', ['friend']);
  });

  it('takes TLS only from senders with a certificate, and never shows its key', async () => {
    const [server, sender] = [makeCertificate(), makeCertificate()];
    const settings = {
      type: 'syslog',
      name: 'secure',
      port: await freePort(),
      protocol: 'tls',
      certificate: server.certificate,
    };
    expect(
      await refusal(routes.createSource, { body: { ...settings, privateKey: sender.privateKey } }),
    ).toContain("Not the certificate's own key");

    const { id } = await add({ ...settings, privateKey: server.privateKey });
    const source = await app.call(routes.updateSource, {
      params: { id },
      body: { ...settings, clientCa: sender.certificate },
    });
    expect(source.status).toBe('connected');
    expect(JSON.stringify(source)).not.toContain('PRIVATE KEY');

    const deliver = (message, options) =>
      new Promise((resolve) => {
        const socket = connectTls({
          port: settings.port,
          host: '127.0.0.1',
          ca: server.certificate,
          ...options,
        });
        socket
          .on('error', () => undefined)
          .on('close', resolve)
          .resume()
          .end(line(message));
      });
    await deliver('anonymous');
    await deliver('known', { cert: sender.certificate, key: sender.privateKey });
    await stored('secure', ['known']);
    await eventually(async () =>
      expect((await look(source)).activity.lastDrop).toContain('TLS handshake failed'),
    );
  });

  it('lets a source take over the built-in port, and give it back', async () => {
    const { id } = await add({ type: 'syslog', name: 'relay', port: app.syslogPort });
    (await opened(app.syslogPort)).end(line('taken'));
    await stored('relay', ['taken']);
    await app.call(routes.deleteSource, { params: { id } });
    (await opened(app.syslogPort)).end(line('returned'));
    await stored('syslog', ['returned']);
  });
});

it('raises one alert for a source that goes silent, and none for one that never spoke', async () => {
  await add({ type: 'http', name: 'mute', silentAfterSeconds: 5 });
  const source = await add({ type: 'http', name: 'fading', silentAfterSeconds: 5 });
  await send('fading', ['last words']);
  const forged = { source: 'GuardianX', log: { 'event.action': 'source_silent' } };
  expect(await refusal(routes.ingest, { body: forged })).toMatch(/^403/);
  await eventually(async () => {
    const { alerts } = await app.call(routes.listAlerts, { query: { ruleId: 'silent-source' } });
    expect(alerts).toMatchObject([{ group: { 'log.source.name': 'fading' }, count: 1 }]);
  });
  expect((await look(source)).silent).toBe(true);
  await send('fading', ['back again']);
  await eventually(async () => expect((await look(source)).silent).toBe(false));
});

describe('dead letters', () => {
  let bus;
  beforeAll(async () => {
    bus = new Bus({
      brokers: process.env.KAFKA_BROKERS.split(','),
      namespace: app.namespace,
      partitions: 1,
    });
    await bus.connect();
  });
  afterAll(() => bus.close());

  const letterFor = (cause) =>
    eventually(async () => {
      const { deadLetters } = await app.call(routes.listDeadLetters);
      const letters = deadLetters.filter(({ reason }) => reason.includes(cause));
      expect(letters).toHaveLength(1);
      return letters[0];
    });

  /** As a stage with a fault that has since been mended would have written it. */
  async function setAside(topic, stage, record) {
    const value = Buffer.from(JSON.stringify(topic.schema.encode(record))).toString('base64');
    const letter = {
      topic: topic.name,
      partition: 0,
      offset: 0,
      stage,
      reason: crypto.randomUUID(),
      failedAt: Date.now(),
      value,
    };
    await bus.publish(topics.deadLetters, [{ value: letter }, { value: letter }]);
    return letterFor(letter.reason);
  }

  it('shows a record that cannot be read, and does not offer to replay it', async () => {
    await bus.publish({ ...topics.rawLogs, schema: { encode: (value) => value } }, [
      { value: { stray: true } },
    ]);
    const { id, replayable } = await letterFor('Not a record of raw-logs.v1');
    expect(replayable).toBe(false);
    expect((await app.call(routes.getDeadLetter, { params: { id } })).logs).toEqual([
      '{"stray":true}',
    ]);
    expect(await refusal(routes.replayDeadLetter, { params: { id } })).toMatch(/^409/);
  });

  it('replays raw logs once', async () => {
    const batch = {
      id: 'b',
      receivedAt: Date.now(),
      source: 'revived',
      sourceType: 'x',
      format: 'raw',
      logs: ['one', 'two'],
    };
    const params = { id: (await setAside(topics.rawLogs, 'normalise', batch)).id };
    expect(await app.call(routes.getDeadLetter, { params })).toMatchObject({
      source: 'revived',
      count: 2,
      logs: batch.logs,
    });
    expect(await app.call(routes.replayDeadLetter, { params })).toMatchObject({
      replayable: false,
    });
    expect(await refusal(routes.replayDeadLetter, { params })).toBe(
      '409 This dead letter has been replayed already',
    );
    await stored('revived', batch.logs);
  });

  it('replays events to the stage that missed them, and to no other', async () => {
    const requiredPatterns = [{ fieldName: 'source', operation: 'equals', value: 'missed' }];
    const rule = await app.call(routes.createRule, {
      body: {
        name: 'Missed',
        severity: 'low',
        timeWindowSeconds: 60,
        requiredPatterns,
        detectionLogic: { operator: 'FREQUENCY', threshold: 1 },
        groupBy: ['message'],
      },
    });
    await send('marks', ['so that both stages are past offset 0']);
    await stored('marks', ['so that both stages are past offset 0']);

    // A tick's mark is far above any replay's, and must not hide it.
    const tickedAt = Date.now();
    const tick = {
      origin: { partition: ownPartitions.ticks, offset: tickedAt, receivedAt: tickedAt },
      demo: false,
      events: [],
      groups: [],
    };
    await bus.publish(topics.matches, [{ partition: 0, value: tick }]);

    for (const [stage, message] of [
      ['match', 'first'],
      ['store', 'second'],
      ['match', 'third'],
      ['store', 'fourth'],
    ]) {
      const now = new Date().toISOString();
      const events = [
        eventWith({ id: message, source: 'missed', message, timestamp: now, receivedAt: now }),
      ];
      const origin = { partition: 0, offset: 0, receivedAt: Date.now() - 60_000 };
      const { id } = await setAside(topics.events, stage, { origin, demo: false, events });
      await app.call(routes.replayDeadLetter, { params: { id } });
    }
    await stored('missed', ['second', 'fourth']);
    await eventually(async () => {
      const { alerts } = await app.call(routes.listAlerts, { query: { ruleId: rule.id } });
      expect(alerts.map(({ group }) => group.message).sort()).toEqual(['first', 'third']);
    });
  });
});
