import { limits, routes } from '@guardianx/contracts';
import { eventually, startInstance } from '@guardianx/testing';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';

let app;
beforeAll(async () => (app = await startInstance()));
afterAll(() => app.dispose());

const always = { from: '2000-01-01', to: '2100-01-01', pageSize: 1000 };
const find = (query) => app.call(routes.listEvents, { query: { ...always, ...query } });
const send = (body, headers) => app.call(routes.ingest, { body, headers });

/** Waits for exactly these messages, oldest first, and gives their events. */
function stored(query, messages) {
  return eventually(async () => {
    const logs = (await find(query)).logs.reverse();
    expect(logs.map(({ message }) => message)).toEqual(messages);
    return logs;
  });
}

async function post(body, headers = {}) {
  const authorization = `Bearer ${await app.token()}`;
  const response = await fetch(app.url + routes.ingest.path, {
    method: 'POST',
    body,
    duplex: 'half',
    headers: { authorization, ...headers },
  });
  return { status: response.status, ...(await response.json()) };
}

describe('HTTP intake', () => {
  it('stores the good items of a batch and rejects the bad ones by index', async () => {
    const deep = JSON.parse('{"a":'.repeat(40) + '1' + '}'.repeat(40));
    const logs = [
      'plain \0 text',
      7,
      { message: 'an object', ['__proto__']: { x: 1 } },
      ' ',
      deep,
      'x'.repeat(limits.logBytes + 1),
      null,
    ];
    const { accepted, rejected } = await send({ source: 'mixed', format: 'syslog', logs });
    expect(accepted).toBe(2);
    expect(rejected).toEqual([
      { index: 1, reason: 'A log must be a line of text or an object' },
      { index: 3, reason: 'Log message cannot be empty' },
      { index: 4, reason: 'The log is nested deeper than 32 levels' },
      { index: 5, reason: 'The log is longer than 256 KiB' },
      { index: 6, reason: 'A log must be a line of text or an object' },
    ]);
    const events = await stored({ source: 'mixed' }, ['plain \0 text', 'an object']);
    expect(events.map(({ format }) => format)).toEqual(['raw', 'json']);
  });

  it('takes a single log and answers with its id', async () => {
    const { id } = await send({
      type: 'log',
      source: 'single',
      log: { message: 'one', severity: 'high' },
      format: 'json',
    });
    expect(await stored({ source: 'single' }, ['one'])).toMatchObject([{ id, severity: 'high' }]);
  });

  it('answers a repeated single log with the id that it was stored under', async () => {
    const submit = () => send({ source: 'again', log: 'twice' }, { 'idempotency-key': 'k' });
    const [, { id }] = [await submit(), await submit()];
    expect(await stored({ source: 'again' }, ['twice'])).toMatchObject([{ id }]);
  });

  it('takes gzip, and a time zone for times that have none', async () => {
    const body = {
      source: 'zipped',
      timezone: 'Asia/Tokyo',
      logs: ['Mar 14 09:00:00 elm-02 pumpd: open'],
    };
    expect(
      await post(gzipSync(JSON.stringify(body)), { 'content-encoding': 'gzip' }),
    ).toMatchObject({ status: 202, accepted: 1 });
    const [{ timestamp }] = await stored({ source: 'zipped' }, ['open']);
    expect(timestamp).toMatch(/-03-14T00:00:00.000Z$/);
  });

  it('stores a repeated request once, but never merges lines for being alike', async () => {
    const repeat = (logs, key) =>
      send({ source: 'repeats', logs }, key && { 'idempotency-key': key });
    for (let delivery = 0; delivery < 3; delivery++) await repeat(['same', 'same'], 'first');
    await repeat(['same', 'same'], 'second');
    await repeat(['same']);
    await repeat(['same']);
    await repeat(['a reused key'], 'first');
    await stored({ source: 'repeats' }, [...Array(6).fill('same'), 'a reused key']);
  });

  const huge = JSON.stringify({ logs: ['x'.repeat(limits.ingestBodyBytes)] });
  it.each([
    ['a large body', () => post(huge), 413, 'larger than 10 MiB'],
    [
      'a large body of no declared length',
      () => post(new Blob([huge]).stream()),
      413,
      'larger than 10 MiB',
    ],
    [
      'a gzip bomb',
      () => post(gzipSync(huge), { 'content-encoding': 'gzip' }),
      413,
      'after decompression',
    ],
    [
      'too many logs',
      () => post(JSON.stringify({ logs: Array(limits.logsPerRequest + 1).fill('x') })),
      413,
      'up to 100000 logs',
    ],
    [
      'one long line',
      () => post(JSON.stringify({ logs: ['x'.repeat(300_000)] })),
      413,
      'longer than 256 KiB',
    ],
    [
      'endless nesting',
      () => post(`{"logs":[{"a":${'['.repeat(200_000)}${']'.repeat(200_000)}}]}`),
      400,
      'nested deeper',
    ],
    [
      'millions of objects',
      () => post(`{"logs":[${'{},'.repeat(3_000_000)}{}]}`),
      413,
      'objects and arrays',
    ],
    ['broken gzip', () => post('{}', { 'content-encoding': 'gzip' }), 400, 'not valid gzip'],
    ['another encoding', () => post('{}', { 'content-encoding': 'br' }), 415, 'gzip'],
    ['broken JSON', () => post('{"logs": ['), 400, 'not JSON'],
    ['Latin-1', () => post(Buffer.from('{"logs": ["Tür"]}', 'latin1')), 400, 'UTF-8'],
    ['no logs', () => post('{"source": "x"}'), 400, 'Send either `logs`'],
    [
      'an unknown zone',
      () => post('{"logs": ["x"], "timezone": "Mars"}'),
      400,
      'timezone: Not a time zone',
    ],
  ])('refuses %s', async (_name, request, status, cause) => {
    expect(await request()).toMatchObject({
      status,
      success: false,
      message: expect.stringContaining(cause),
    });
  });
});

describe('syslog', () => {
  const line = (app, second, text) =>
    `<30>1 2026-03-14T09:00:0${second}Z elm-02 ${app} - - - ${text}`;

  it('takes a datagram, and notes its sender', async () => {
    const socket = createSocket('udp4');
    socket.send(line('udp', 1, 'by datagram'), app.syslogPort, '127.0.0.1', () => socket.close());
    const [event] = await stored({ q: 'process.name:udp' }, ['by datagram']);
    expect(event).toMatchObject({
      source: 'syslog',
      fields: { 'log.source.address': '127.0.0.1' },
    });
  });

  it('drops, and counts, a line that is cut off by a reset', async () => {
    const socket = connect(app.syslogPort, '127.0.0.1');
    socket.write(`${line('cut', 1, 'whole')}\n${line('cut', 2, 'from 198.51.100.1')}`);
    await stored({ q: 'process.name:cut' }, ['whole']);
    socket.resetAndDestroy();
    await eventually(async () =>
      expect(await app.call(routes.getMetrics)).toContain('{stage="syslog",reason="frame"} 1'),
    );
  });

  it('takes both framings on one connection, split anywhere', async () => {
    const counted = (text) => `${Buffer.byteLength(text)} ${text}`;
    const bytes = Buffer.from(
      `${counted(line('tcp', 1, 'first'))}${counted(line('tcp', 2, 'Tür\nauf'))}${line('tcp', 3, 'third')}\r\n${line('tcp', 4, 'last')}`,
    );
    const insideUmlaut = bytes.indexOf('ü') + 1;
    const socket = connect(app.syslogPort, '127.0.0.1');
    socket.write(bytes.subarray(0, insideUmlaut));
    await stored({ q: 'process.name:tcp' }, ['first']);
    await once(socket.end(bytes.subarray(insideUmlaut)), 'close');
    await stored({ q: 'process.name:tcp' }, ['first', 'Tür\nauf', 'third', 'last']);
  });
});

describe('search', () => {
  it('looks at the last 24 hours by default', async () => {
    const hoursAgo = (hours) => ({
      message: `${hours}`,
      timestamp: new Date(Date.now() - hours * 3_600_000).toISOString(),
    });
    await send({ source: 'ages', logs: [hoursAgo(25), hoursAgo(23)] });
    await stored({ source: 'ages' }, ['25', '23']);
    expect(await app.call(routes.listEvents, { query: { source: 'ages' } })).toMatchObject({
      total: 1,
      page: 1,
      pageSize: 50,
      totalPages: 1,
    });
  });

  it.each([
    [{ q: '(open' }, /bracket|\)/],
    [{ from: 'yesterday' }, /^from: Use an ISO 8601 time/],
    [{ from: '2026-02-02', to: '2026-01-01' }, /later than/],
    [{ pageSize: 1001 }, /^pageSize/],
    [{ page: 101 }, /Paging reaches/],
  ])('refuses %j', async (query, cause) => {
    await expect(find(query)).rejects.toThrow(/answered 400/);
    expect(
      (await (await app.request(routes.listEvents, { query: { ...always, ...query } })).json())
        .message,
    ).toMatch(cause);
  });
});

describe('the demo', () => {
  it('is labelled, and goes in one step that leaves real data alone', async () => {
    const failure = 'sshd[1]: Failed password for root from 198.51.100.77 port 1 ssh2';
    const logs = [
      ...Array(5).fill(`${new Date().toISOString()} real-01 ${failure}`),
      { message: 'impostor', metadata: { demo: true } },
    ];
    await send({ source: 'real', logs });
    const alerts = async () =>
      (await app.call(routes.listAlerts, { query: { pageSize: 1000 } })).alerts;
    const demoSources = async () =>
      (await app.call(routes.summariseEvents)).sources.filter(({ demo }) => demo);

    expect(await app.call(routes.setDemo, { body: { running: true } })).toEqual({
      running: true,
      hasData: true,
    });
    await eventually(async () =>
      expect((await alerts()).filter(({ demo }) => demo).length).toBeGreaterThan(1),
    );
    await eventually(async () => expect((await demoSources()).length).toBeGreaterThan(1));
    expect(await app.call(routes.removeDemo)).toEqual({ running: false, hasData: false });

    // Whatever was on its way at the removal has passed through once this has.
    await send({
      source: 'afterwards',
      logs: logs.slice(0, 5).map((line) => line.replace('.77', '.78')),
    });
    await eventually(async () =>
      expect((await alerts()).map(({ group }) => group['source.ip']).sort()).toEqual([
        '198.51.100.77',
        '198.51.100.78',
      ]),
    );
    await eventually(async () => expect((await find({ source: 'afterwards' })).total).toBe(5));
    expect(await demoSources()).toEqual([]);
    expect((await find({ source: 'real' })).logs.map(({ metadata }) => metadata.demo)).toEqual(
      Array(6).fill(undefined),
    );
  });
});
