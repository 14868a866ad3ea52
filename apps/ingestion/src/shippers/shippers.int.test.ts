import { limits, routes, snippetsFor } from '@guardianx/contracts';
import { freePort } from '@guardianx/local-servers';
import {
  eventually,
  makeCertificate,
  removeFolder,
  startInstance,
  storedEvents,
  temporaryFolder,
} from '@guardianx/testing';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';

let app;
beforeAll(async () => (app = await startInstance()));
afterAll(() => app.dispose());

const run = promisify(execFile);
const stored = (source, messages) => storedEvents(app, { source }, messages);
const keyFor = async (source) =>
  (await app.call(routes.createApiKey, { body: { name: source, source } })).token;
const base64 = (text) => Buffer.from(text).toString('base64');
const ndjson = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');
const failedLogin = 'Failed password for mira from 192.0.2.7 port 50022 ssh2';
const loginFields = { 'user.name': 'mira', 'source.ip': '192.0.2.7', 'event.outcome': 'failure' };

async function call(
  path,
  authorization,
  body,
  headers = {},
  method = body === undefined ? 'GET' : 'POST',
) {
  const response = await fetch(app.url + path, {
    method,
    body,
    headers: { ...(authorization && { authorization }), ...headers },
  });
  const text = await response.text();
  return {
    status: response.status,
    text,
    headers: response.headers,
    body: text.startsWith('{') && JSON.parse(text),
  };
}

describe('Splunk HEC', () => {
  const path = routes.hecSendEvent.path;

  it('takes events back to back, with what their envelopes say', async () => {
    const first = {
      event: 'plain',
      time: 1773478800.25,
      host: 'elm',
      sourcetype: 'app',
      fields: { rack: ['a', 'b'] },
    };
    const second = { event: `<38>Mar 14 09:00:00 fir sshd[1]: ${failedLogin}`, host: 'relay' };
    const body = gzipSync(
      `${JSON.stringify(first)}${JSON.stringify(second)}\n{"event": {"message": "object", "n": 9007199254740993}}`,
    );
    const answer = await call(path, `Splunk ${await keyFor('hec')}`, body, {
      'content-encoding': 'gzip',
    });
    expect([answer.status, answer.body]).toEqual([200, { text: 'Success', code: 0 }]);
    expect(await stored('hec', ['plain', failedLogin, 'object'])).toMatchObject([
      {
        timestamp: '2026-03-14T09:00:00.250Z',
        fields: { 'host.name': 'elm', 'splunk.sourcetype': 'app', rack: ['a', 'b'] },
      },
      { fields: { ...loginFields, 'host.name': 'fir', 'shipper.host.name': 'relay' } },
      { fields: { n: '9007199254740993' } },
    ]);
  });

  it('takes raw lines, and acknowledges only the ids that it gave that channel', async () => {
    const basic = `Basic ${base64(`x:${await keyFor('raw')}`)}`;
    const { ackId } = (
      await call(
        `${routes.hecSendRaw.path}?channel=c1&host=elm`,
        basic,
        Buffer.from('café\r\nsecond', 'latin1'),
      )
    ).body;
    expect(await stored('raw', ['café', 'second'])).toMatchObject([
      {},
      { fields: { 'host.name': 'elm' } },
    ]);
    const ask = (headers) =>
      call(
        routes.hecAcknowledge.path,
        basic,
        JSON.stringify({ acks: [ackId, ackId + 1] }),
        headers,
      );
    expect((await ask({ 'x-splunk-request-channel': 'c1' })).body).toEqual({
      acks: { [ackId]: true, [ackId + 1]: false },
    });
    expect(await ask({})).toMatchObject({ status: 400, body: { code: 10 } });
  });

  it("refuses with Splunk's codes, and keeps the good events of a bad request", async () => {
    const token = `Splunk ${await keyFor('faulty')}`;
    for (const [authorization, body, status, code, index] of [
      [undefined, '', 401, 2],
      ['Splunk', '', 401, 3],
      ['Splunk gx_wrong', '', 403, 4],
      [token, '', 400, 5],
      [token, 'text', 400, 6, 0],
      [token, '{"event": "before"} {"event": "cut', 400, 6, 1],
      [token, '{"time": 1}', 400, 12, 0],
      [token, '{"event": " "}{"event": "after"}', 400, 13, 0],
      [token, '{"event": "x", "fields": 7}', 400, 15, 0],
    ]) {
      const answer = await call(`${path}/`, authorization, body);
      expect([body, answer.status, answer.body.code, answer.body['invalid-event-number']]).toEqual([
        body,
        status,
        code,
        index,
      ]);
    }
    await stored('faulty', ['before', 'after']);
    await eventually(async () => {
      const { unconfigured } = await app.call(routes.listSources);
      expect(unconfigured.find(({ name }) => name === 'faulty').activity.dropped).toBe(6);
    });
    expect((await call(routes.hecOptions.path, undefined, undefined, {}, 'OPTIONS')).status).toBe(
      200,
    );
    expect(await call(routes.hecHealthV1.path)).toMatchObject({ status: 200, body: { code: 17 } });
  });
});

describe('Elasticsearch', () => {
  it('shakes hands as Beats, Vector and Logstash expect', async () => {
    const key = `ApiKey ${base64(`id:${await keyFor('hands')}`)}`;
    for (const [path, body] of [
      ['', { version: { number: '8.17.0' } }],
      ['/', { version: { number: '8.17.0' } }],
      ['/_cluster/health', { status: 'green' }],
      ['/_license?human=false', { license: { status: 'active' } }],
      ['/_nodes/http', {}],
      ['/_index_template/filebeat', {}],
    ]) {
      const answer = await call(`/elasticsearch${path}`, key);
      expect([path, answer.status, answer.body]).toMatchObject([path, 200, body]);
      expect(answer.headers.get('x-elastic-product')).toBe('Elasticsearch');
    }
    expect((await call('/elasticsearch/', key, undefined, {}, 'HEAD')).status).toBe(200);
    expect((await call('/elasticsearch/_ilm/policy/filebeat', key, '{}', {}, 'PUT')).body).toEqual({
      acknowledged: true,
    });
    expect((await call('/elasticsearch/logs/_search', key, '{}')).status).toBe(404);
    expect(await call('/elasticsearch')).toMatchObject({
      status: 401,
      body: { error: { type: 'security_exception' } },
    });
  });

  it('answers each action in order, and stores a retried id once', async () => {
    const key = `Bearer ${await keyFor('bulk')}`;
    const body = ndjson(
      ...[
        { create: { _index: 'filebeat', _id: '1' } },
        { '@timestamp': '2026-03-14T09:00:00Z', message: 'once' },
      ],
      { delete: { _id: '1' } },
      ...[{ index: {} }, 'no object'],
      ...[{ index: {} }, { message: 'x'.repeat(limits.logBytes) }],
      ...[{ index: {} }, { message: 'twice' }],
    );
    await call('/_bulk', key, body);
    const answer = await call('/elasticsearch/logs/_bulk?timeout=60s', key, body, {
      'content-type': 'application/x-ndjson',
    });
    expect(answer.text).toContain('"errors":true');
    const failed = { status: 400, error: { type: expect.any(String), reason: expect.any(String) } };
    expect(answer.body.items).toEqual([
      { create: { status: 201 } },
      { delete: failed },
      { index: failed },
      { index: failed },
      { index: { status: 201 } },
    ]);

    expect(
      (
        await call(
          '/elasticsearch/_bulk',
          key,
          ndjson({ index: {} }, { message: 'no' }, { message: 'no action' }),
        )
      ).status,
    ).toBe(400);
    expect((await call('/elasticsearch/logs/_doc', key, '{"message": "alone"}')).status).toBe(201);
    const [first] = await stored('bulk', ['once', 'twice', 'twice', 'alone']);
    expect(first).toMatchObject({
      timestamp: '2026-03-14T09:00:00.000Z',
      fields: { 'elasticsearch.index': 'filebeat' },
    });
  });
});

describe('OTLP', () => {
  const path = routes.otlpSendLogs.path;

  it.each(['http', 'proto'])(
    "takes logs from OpenTelemetry's exporter-logs-otlp-%s",
    async (kind) => {
      const program = `
      import { OTLPLogExporter } from '@opentelemetry/exporter-logs-otlp-${kind}';
      import { BatchLogRecordProcessor, LoggerProvider } from '@opentelemetry/sdk-logs';
      const exporter = new OTLPLogExporter({ compression: 'gzip' });
      const provider = new LoggerProvider({ processors: [new BatchLogRecordProcessor({ exporter })] });
      const logger = provider.getLogger('shop');
      const attributes = { 'user.name': 'mira', tries: -3, share: 0.5, tags: ['a', 'b'], cart: { open: false } };
      logger.emit({ body: 'Payment refused', severityNumber: 17, timestamp: new Date('2026-03-14T09:00:00.123Z'), attributes });
      logger.emit({ body: { message: 'A map', port: 0 } });
      await provider.shutdown();`;
      const source = await app.call(routes.createSource, { body: { type: 'otlp', name: kind } });
      const { text } = snippetsFor(source, { origin: app.url, token: await keyFor(kind) }).find(
        ({ title }) => title.endsWith('SDK'),
      );
      await run('sh', [
        '-c',
        `${text}\nexec "$0" --input-type=module -e "$1"`,
        process.execPath,
        program,
      ]);

      const [first, second] = await stored(kind, ['Payment refused', 'A map']);
      expect(first).toMatchObject({
        timestamp: '2026-03-14T09:00:00.123Z',
        severity: 'high',
        details: { user: 'mira' },
        fields: {
          tries: -3,
          share: 0.5,
          tags: ['a', 'b'],
          'cart.open': false,
          'otel.scope.name': 'shop',
          'telemetry.sdk.language': 'nodejs',
        },
      });
      expect(first.fields['log.flags']).toBeUndefined();
      expect(second.fields.port).toBe(0);
    },
  );

  it('reports a partial success, and refuses in the type of the request', async () => {
    const key = `Bearer ${await keyFor('partial')}`;
    const logRecords = [
      { body: { stringValue: 'kept' }, observedTimeUnixNano: '1773478800999999999' },
      {},
    ];
    const answer = await call(
      path,
      key,
      JSON.stringify({ resourceLogs: [{ scopeLogs: [{ logRecords }] }] }),
    );
    expect([answer.status, answer.body.partialSuccess.rejectedLogRecords]).toEqual([200, '1']);
    expect(await stored('partial', ['kept'])).toMatchObject([
      { timestamp: '2026-03-14T09:00:00.999Z' },
    ]);

    const binary = { 'content-type': 'application/x-protobuf' };
    expect(await call(path, key, '', binary)).toMatchObject({ status: 200, text: '' });
    expect((await call(path, key, '{"resourceLogs": 7}')).status).toBe(400);
    const broken = await call(path, key, Buffer.from([10, 99]), binary);
    expect([broken.status, broken.headers.get('content-type')]).toEqual([
      400,
      binary['content-type'],
    ]);
    const emptyMessages = Buffer.alloc(8_000_000, Buffer.from([10, 0]));
    expect((await call(path, key, emptyMessages, binary)).status).toBe(413);
  });
});

(process.env.SKIP_SENDERS ? describe.skip : describe)(
  "Debian's senders, set up by the snippets",
  () => {
    async function snippetOf(title, settings, token) {
      const source = await app.call(routes.createSource, { body: settings });
      const origin =
        settings.protocol === 'tls' ? app.url.replace('127.0.0.1', 'localhost') : app.url;
      return snippetsFor(source, { origin, token }).find((snippet) => snippet.title === title).text;
    }

    it.each(['udp', 'tcp'])('takes logger over %s', async (protocol) => {
      const name = `logger-${protocol}`;
      await run('sh', [
        '-c',
        await snippetOf('logger', { type: 'syslog', name, protocol, port: await freePort() }),
      ]);
      await stored(name, ['Hello from logger']);
    });

    it('takes rsyslog, forwarding in three ways and through its Elasticsearch output', async () => {
      const tls = makeCertificate();
      const actions = [];
      for (const protocol of ['udp', 'tcp', 'tls']) {
        const settings = { type: 'syslog', name: protocol, protocol, port: await freePort() };
        actions.push(await snippetOf('rsyslog', { ...settings, ...(protocol === 'tls' && tls) }));
      }
      actions.push(
        await snippetOf('rsyslog', { type: 'elasticsearch', name: 'es' }, await keyFor('es')),
      );

      const folder = await temporaryFolder();
      const [socket, config] = [join(folder, 'socket'), join(folder, 'rsyslog.conf')];
      const input = [
        'module(load="imuxsock" SysSock.Use="off")',
        `input(type="imuxsock" Socket="${socket}")`,
      ];
      await writeFile(join(folder, 'guardianx-ca.pem'), tls.certificate);
      await writeFile(
        config,
        [...input, ...actions, ''].join('\n').replaceAll('/etc/rsyslog.d', folder),
      );
      const rsyslog = spawn('/usr/sbin/rsyslogd', ['-n', '-iNONE', '-f', config], {
        stdio: 'ignore',
      });
      const exited = once(rsyslog, 'exit');
      try {
        const log = (message) =>
          run('logger', [
            '--socket',
            socket,
            '--socket-errors=on',
            '--tag',
            'sshd',
            '--id=42',
            '--priority',
            'auth.info',
            message,
          ]);
        await eventually(() => log(failedLogin));
        for (const source of ['udp', 'tcp', 'tls', 'es']) {
          await eventually(async () => {
            const { logs } = await app.call(routes.listEvents, {
              query: { source, q: 'process.name:sshd' },
            });
            expect(logs).toMatchObject([
              {
                source,
                message: expect.stringContaining(failedLogin),
                fields: { ...loginFields, 'process.pid': 42 },
              },
            ]);
          }, 30_000);
        }
      } finally {
        rsyslog.kill('SIGKILL');
        await exited;
        await removeFolder(folder);
      }
    });
  },
);
