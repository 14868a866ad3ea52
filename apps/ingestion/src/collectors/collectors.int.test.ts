import { limits, routes } from '@guardianx/contracts';
import { freePort } from '@guardianx/local-servers';
import {
  CommandRun,
  eventually,
  openDatabase,
  startInstance,
  startStandIn,
  storedEvents,
} from '@guardianx/testing';
import { WebSocketServer } from 'ws';

const env = {
  GUARDIANX_OUTBOUND_ALLOW: '127.0.0.1',
  GUARDIANX_SECRET: 'a secret that both replicas of this test share',
};
const authToken = 'hush-4f9a';

let app;
const vendors = [];
beforeAll(async () => (app = await startInstance({ env })));
afterAll(async () => {
  await app.dispose();
  for (const vendor of vendors) vendor.close();
});

async function serve(answer) {
  vendors.push(await startStandIn(answer));
  return vendors.at(-1);
}
const add = (name, url, more) =>
  app.call(routes.createSource, { body: { type: 'siem-generic', name, url, authToken, ...more } });
const polled = { polling: true, pollingInterval: 5000 };
const look = ({ id }) => app.call(routes.getSource, { params: { id } });
const stored = (source, messages) => storedEvents(app, { source }, messages);

it.concurrent(
  'polls through pages, resumes at its cursor, and keeps its token to itself',
  async () => {
    const all = ['a', 'b', 'b', 'b', 'c'];
    const vendor = await serve(({ url }) => {
      const from = Number(url.searchParams.get('cursor'));
      const logs = all.slice(from, from + 2).map((message) => ({ message }));
      return { logs, next_cursor: String(from + logs.length) };
    });
    const source = await add('paged', vendor.url, polled);
    expect(source).toMatchObject({
      status: 'connected',
      hasToken: true,
      lastPoll: expect.any(String),
    });
    await stored('paged', all);

    const params = { id: source.id };
    expect(await app.call(routes.disconnectSource, { params })).toMatchObject({
      status: 'disconnected',
    });
    all.push('c');
    expect(await add('another name', vendor.url, polled)).toMatchObject({
      id: source.id,
      active: true,
    });
    await stored('paged', all);
    expect(new Set(vendor.calls.map(({ headers }) => headers.authorization))).toEqual(
      new Set([`Bearer ${authToken}`]),
    );

    const { db, close } = await openDatabase(`${app.namespace}-ingestion`);
    const records = await Promise.all(
      ['sources', 'collectors'].map((name) => db.collection(name).find().toArray()),
    );
    await close();
    expect(JSON.stringify([records, source, await app.call(routes.listSources)])).not.toContain(
      authToken,
    );

    const elsewhere = await app.request(routes.updateSource, {
      params,
      body: { type: 'siem-generic', url: (await serve(() => [])).url },
    });
    expect([elsewhere.status, (await elsewhere.json()).message]).toEqual([
      400,
      expect.stringContaining('Enter the token again'),
    ]);
  },
);

it.concurrent(
  'says why it is not connected, waits as long as it is told, and recovers',
  async () => {
    const vendor = await serve(({ url }, response) => {
      if (vendor.calls.length === 1)
        return void response.writeHead(429, { 'retry-after': '3' }).end();
      return url.searchParams.get('key') === authToken ? [{ message: 'at last' }] : [];
    });
    const source = await add('throttled', `${vendor.url}/?key={token}`, polled);
    expect(source).toMatchObject({
      status: 'disconnected',
      problem: expect.stringContaining('answered 429'),
    });
    await stored('throttled', ['at last']);
    expect(vendor.calls[1].at - vendor.calls[0].at).toBeGreaterThanOrEqual(2990);
    expect(vendor.calls[1].headers.authorization).toBeUndefined();
    expect(await look(source)).toMatchObject({ status: 'connected', problem: null });
  },
);

it.concurrent(
  'tells a second tenant, and a new token, from the same source added again',
  async () => {
    const vendor = await serve(({ headers }) => [{ message: headers.authorization }]);
    const { id } = await add('tenant', vendor.url, polled);
    expect((await add('again', vendor.url, polled)).id).toBe(id);
    expect((await add('tenant', vendor.url, { ...polled, authToken: 'Bearer new' })).id).toBe(id);
    await add('second tenant', vendor.url, { ...polled, authToken: 'other' });
    await stored('tenant', [`Bearer ${authToken}`, 'Bearer new']);
    await stored('second tenant', ['Bearer other']);
  },
);

it.concurrent('refuses a secret that is written into the URL', async () => {
  const vendor = await serve(() => []);
  await expect(add('exposed', `${vendor.url}/?api_key=hush`)).rejects.toThrow(
    /answered 400: .*Write api_key={token}/,
  );
  expect(vendor.calls).toEqual([]);
});

it.concurrent('follows no link to another server', async () => {
  const other = await serve(() => []);
  const vendor = await serve(() => ({ value: [{ message: 'x' }], nextLink: other.url }));
  expect((await add('wandering', vendor.url, polled)).problem).toContain('on another server');
  expect(other.calls).toEqual([]);
});

it.concurrent('resumes server-sent events from the last one that it stored', async () => {
  const vendor = await serve(({ headers }, response) => {
    const id = Number(headers['last-event-id'] ?? 0) + 1;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(
      `: hello\n\nevent: ping\ndata: {}\n\nid: ${id}\ndata: {"message":\ndata: "event ${id}"}\n\n`,
    );
    if (id < 3) response.end('data: cut short');
  });
  await add('events', vendor.url);
  await stored('events', ['event 1', 'event 2', 'event 3']);
});

it.concurrent(
  'reads NDJSON across a broken connection, without its cut line or its repeats',
  async () => {
    const vendor = await serve((_call, response) => {
      response.write('{"id":1,"message":"one"}\n{"message":"same"}\n');
      if (vendor.calls.length === 1) response.write('{"message":"cu', () => response.destroy());
      else response.write('{"id":2,"message":"two"}\n');
    });
    await add('lines', vendor.url);
    await stored('lines', ['one', 'same', 'same', 'two']);
  },
);

it.concurrent('reads a WebSocket, and opens it again', async () => {
  const vendor = await serve(() => ({}));
  const tokens = [];
  new WebSocketServer({ server: vendor.server }).on('connection', (socket, { headers }) => {
    const count = tokens.push(headers['x-api-key']);
    socket.send(JSON.stringify([{ message: `text ${count}` }]));
    socket.send(Buffer.from(`bytes ${count}`));
    if (count === 1) socket.close();
  });
  await add('socket', vendor.url.replace('http', 'ws'), { authHeader: 'X-Api-Key' });
  await stored('socket', ['text 1', 'bytes 1', 'text 2', 'bytes 2']);
  expect(tokens).toEqual([authToken, authToken]);
});

it.concurrent('reports a WebSocket that is refused', async () => {
  const vendor = await serve((_call, response) => void response.writeHead(401).end());
  expect((await add('shut', vendor.url.replace('http', 'ws'))).problem).toContain(
    'answered 401. Check the token',
  );
});

it.concurrent('stores a page once when it is taken for a stream', async () => {
  const vendor = await serve(
    (_call, response) => void response.end(`always\n${vendor.calls.length > 2 ? 'third' : ''}`),
  );
  await add('page', vendor.url);
  await stored('page', ['always', 'third']);
});

it.concurrent(
  'polls a JSON API that was set up as a stream, and an edit of its URL repeats nothing',
  async () => {
    const vendor = await serve(({ url }, response) => {
      const messages = url.searchParams.has('page')
        ? ['second', ...url.searchParams.getAll('extra')]
        : ['first'];
      const page = {
        logs: messages.map((message) => ({ message })),
        page: Number(url.searchParams.get('page') ?? 1),
        totalPages: 2,
      };
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .write(JSON.stringify(page), () => response.end());
    });
    const { id } = await add('api', vendor.url);
    await stored('api', ['first', 'second']);
    await app.call(routes.updateSource, {
      params: { id },
      body: { type: 'siem-generic', url: `${vendor.url}/?extra=third`, ...polled },
    });
    await stored('api', ['first', 'second', 'third']);
  },
);

it.concurrent('says when a server has more than it can reach', async () => {
  const vendor = await serve(() => ({ data: [{ message: 'top' }], has_more: true }));
  expect((await add('stuck', vendor.url, polled)).problem).toContain('Name its cursor field');
});

it.concurrent('stores a lone line of prose from a stream that stays open', async () => {
  const vendor = await serve((_call, response) => void response.write('the pump has stopped\n'));
  await add('prose', vendor.url, { format: 'auto' });
  await stored('prose', ['the pump has stopped']);
});

it.concurrent(
  'keeps equal messages, and those before one that is too long, and names a refusal',
  async () => {
    const vendor = await serve(() => ({}));
    let connections = 0;
    new WebSocketServer({ server: vendor.server }).on('connection', (socket) => {
      socket.on('error', () => undefined);
      if (connections++ > 0) return socket.close(1008, 'invalid token');
      for (let count = 0; count < 3; count++) socket.send('{"id":4625,"message":"failed"}');
      socket.send(Buffer.alloc(limits.collectedBytes + 1));
    });
    const source = await add('rough', vendor.url.replace('http', 'ws'));
    await stored('rough', ['failed', 'failed', 'failed']);
    await eventually(async () =>
      expect(await look(source)).toMatchObject({
        problem: expect.stringContaining('code 1008 invalid token'),
        activity: { dropped: 1 },
      }),
    );
  },
);

it('runs a source on one replica at a time, through a stop and a crash', async () => {
  let [open, mostOpen] = [0, 0];
  const vendor = await serve((_call, response) => {
    mostOpen = Math.max(mostOpen, ++open);
    response.on('close', () => open--).write(`{"message":"connection ${vendor.calls.length}"}\n`);
  });
  const replica = new CommandRun(['serve', 'ingestion:intake'], {
    ...env,
    GUARDIANX_NAMESPACE: app.namespace,
    GUARDIANX_INGESTION_PORT: String(await freePort()),
    GUARDIANX_SYSLOG_PORT: String(await freePort()),
  });
  try {
    await replica.printed('Listening on');
    await add('shared', vendor.url);
    await stored('shared', ['connection 1']);

    // A stop hands the source over at once, and the replica that comes back leaves it there.
    await app.stop();
    await eventually(() => expect(open).toBe(1));
    await app.start();
    const handedOver = vendor.calls.length;
    await stored(
      'shared',
      vendor.calls.map((_call, index) => `connection ${index + 1}`),
    );

    replica.child.kill('SIGKILL');
    await eventually(() => expect(vendor.calls).toHaveLength(handedOver + 1));
    expect(mostOpen).toBe(1);
    await stored('paged', ['a', 'b', 'b', 'b', 'c', 'c']);
    await stored('page', ['always', 'third']);
  } finally {
    replica.child.kill('SIGKILL');
  }
});
