import { routes, stages } from '@guardianx/contracts';
import { signServiceToken } from '@guardianx/credentials';
import { freePort, run } from '@guardianx/local-servers';
import {
  Client,
  CommandRun,
  eventually,
  installPromtool,
  openStream,
  storedEvents,
  uniqueNamespace,
  workspaceRoot,
} from '@guardianx/testing';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { parse } from 'yaml';
import { services } from './services';

jest.setTimeout(240_000);

const secret = 'a secret that is for this test and no other';
const token = () => signServiceToken(secret, 'test');
const env = {
  GUARDIANX_SECRET: secret,
  GUARDIANX_NAMESPACE: uniqueNamespace(),
  GUARDIANX_PARTITIONS: '1',
  GUARDIANX_DRAIN_DELAY_SECONDS: '3',
  GUARDIANX_DRAIN_SECONDS: '60',
};
const rulesFile = join(workspaceRoot, 'helm/guardianx/files/prometheus-rules.yml');
const rules = parse(readFileSync(rulesFile, 'utf8')).groups.flatMap((group) => group.rules);
const runs = [];
let app, front, back;

async function serve(names, more = {}) {
  const started = new CommandRun(['serve', ...names], { ...env, ...more });
  runs.push(started);
  for (const name of names) await started.printed(`"context":"${name.split(':')[0]}"}`);
  return started;
}
const serveFront = () => serve(['gateway', 'ingestion'], { GUARDIANX_METRICS_PORT: front.port });

const scrape = async ({ port }) => (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
const linesOf = ({ run: { stdout } }) => stdout.trim().split('\n').map(JSON.parse);

beforeAll(async () => {
  for (const name of [...services.keys(), 'syslog']) {
    const prefix = `GUARDIANX_${name.toUpperCase().replace('-', '_')}`;
    const port = (env[`${prefix}_PORT`] = String(await freePort()));
    if (!/gateway|syslog/.test(name)) env[`${prefix}_URL`] = `http://127.0.0.1:${port}`;
  }
  [front, back] = [{ port: String(await freePort()) }, { port: String(await freePort()) }];
  const rest = [...services.keys()].filter((name) => !/gateway|ingestion/.test(name));
  [front.run, back.run] = await Promise.all([
    serveFront(),
    serve(rest, { GUARDIANX_METRICS_PORT: back.port, GUARDIANX_DRAIN_DELAY_SECONDS: '0' }),
  ]);
  app = new Client(`http://127.0.0.1:${env.GUARDIANX_GATEWAY_PORT}`, token);
  await eventually(() => app.call(routes.checkReady));
});
afterAll(() => Promise.all(runs.map(({ child, exited }) => (child.kill('SIGKILL'), exited))));

const cases = join(__dirname, 'prometheus-rules.test.yml');

(process.env.SKIP_SENDERS ? it.skip : it)('has alert rules that promtool passes', async () => {
  const promtool = await installPromtool();
  await run(promtool, ['check', 'rules', rulesFile]);
  await run(promtool, ['test', 'rules', cases]);
});

it('has a case and a line in the runbook for each alert', () => {
  const runbook = readFileSync(join(workspaceRoot, 'docs/monitoring.md'), 'utf8');
  for (const { alert } of rules) {
    expect(runbook).toContain(`| \`${alert}\``);
    expect(readFileSync(cases, 'utf8')).toContain(`"${alert}"`);
  }
});

it('exposes every metric and label that the dashboard and the rules name', async () => {
  const line = 'Jan  1 00:00:00 db sshd[7]: Failed password for root from 203.0.113.9 port 22 ssh2';
  await app.call(routes.ingest, { body: { logs: [...Array(20).fill(line), 7] } });
  await app.call(routes.listEvents);

  const { panels } = JSON.parse(readFileSync(join(rulesFile, '../grafana-dashboard.json'), 'utf8'));
  const queries = [...rules, ...panels.flatMap(({ targets = [] }) => targets)].map((it) => it.expr);
  const named = [
    ...queries.join(' ').matchAll(/((?:guardianx|process|nodejs)_\w+)(?:\{(.*?)\})?/g),
  ];
  expect(named.length).toBeGreaterThan(30);

  await eventually(async () => {
    const text = (await scrape(front)) + (await scrape(back));
    for (const [, name, matchers = ''] of named) {
      expect(text).toMatch(new RegExp(`^${name}[{ ]`, 'm'));
      for (const [exact] of matchers.matchAll(/\w+="[^"]*"/g))
        expect(text).toMatch(new RegExp(`^${name}{.*${exact}`, 'm'));
    }
    for (const stage of Object.keys(stages))
      expect(text).toContain(`guardianx_consumer_lag_records{stage="${stage}"} 0`);
    expect(text).toMatch(/latency_seconds_count{until="stored"} [1-9]/);
    expect(text).toMatch(/latency_seconds_count{until="alert"} [1-9]/);
    expect(text).not.toMatch(/^guardianx_(dependency_up|stage_running).* 0$/m);
  });
  expect((await fetch(`http://127.0.0.1:${front.port}/api/events`)).status).toBe(404);
});

it('follows a request by its id through the services, and logs none of its secrets', async () => {
  const response = await app.request(routes.getAlert, {
    params: { id: 'private-id' },
    query: { token: 'private-query' },
    headers: { 'x-request-id': 'trace-1' },
  });
  expect(response.headers.get('x-request-id')).toBe('trace-1');
  const made = (await app.request(routes.getSystemHealth)).headers.get('x-request-id');

  const linesWith = (id) =>
    [front, back]
      .flatMap(linesOf)
      .filter(({ requestId }) => requestId === id)
      .map(({ context, message }) => `${context} ${message}`);
  await eventually(() => {
    const line = `GET ${routes.getAlert.path} 404`;
    expect(linesWith('trace-1')).toEqual([`gateway ${line}`, `correlation ${line}`]);
    expect(linesWith(made)).toContain('audit GET /api/health/storage 200');
  });
  const logged = front.run.stdout + back.run.stdout;
  expect(logged).not.toMatch(/private-|eyJ|health\/ready|security-log-ingestion/);
  expect(await scrape(front)).toContain(`route="${routes.getAlert.path}",status="404"} 1`);
});

it('leaves its groups at a stop, and the gateway goes on serving without it', async () => {
  back.run.child.kill('SIGTERM');
  expect(await back.run.exited).toBe(0);
  expect(await app.failure(routes.checkReady)).toEqual([503, expect.stringContaining('auth')]);
  expect(await app.call(routes.checkServing)).toEqual({ serving: true });
  const text = await scrape(front);
  expect(text).toContain('guardianx_stage_running{stage="match"} 0');
  expect(text).toContain('guardianx_dependency_up{dependency="auth"} 0');
});

it('drains under traffic, and loses nothing that it took', async () => {
  const { socket } = await openStream(app.url, await token());
  const dismissed = once(socket, 'disconnect');
  const syslog = connect(Number(env.GUARDIANX_SYSLOG_PORT), '127.0.0.1');
  await once(syslog, 'connect');
  const slow = request(app.url + routes.ingest.path, {
    method: 'POST',
    headers: { authorization: `Bearer ${await token()}`, 'content-type': 'application/json' },
  });
  slow.write('{"logs": ["drain ');

  const taken = ['drain slow'];
  const keepSending = async (sender) => {
    for (let count = 0; count < 200; count++) {
      const log = `drain ${sender}-${count}`;
      const answer = await app.request(routes.ingest, { body: { logs: [log] } }).catch(() => null);
      if (!answer) return;
      expect(answer.status).toBe(202);
      taken.push(log);
      await app.request(routes.listEvents).catch(() => null);
    }
  };
  const sending = Promise.all(['a', 'b', 'c'].map(keepSending));
  await eventually(() => expect(taken.length).toBeGreaterThan(3));

  front.run.child.kill('SIGTERM');
  await front.run.printed('Stopping');
  const probe = await app.request(routes.checkServing);
  expect([probe.status, probe.headers.get('connection')]).toEqual([503, 'close']);

  // This is the reason after which a browser connects again by itself.
  expect((await dismissed)[0]).toBe('transport close');
  await sending;
  for (let count = 0; count < 50; count++) {
    syslog.write(`<13>1 - host app - - - drain syslog-${count}\n`);
    taken.push(`drain syslog-${count}`);
  }
  const [answer] = await once(slow.end('slow"]}'), 'response');
  expect(answer.statusCode).toBe(202);
  expect(await front.run.exited).toBe(0);
  expect(front.run.stderr).not.toContain('"level":"error"');
  syslog.destroy();

  await serveFront();
  await storedEvents(app, { q: 'drain' }, taken);
});

it('stops cleanly while it still waits for its servers', async () => {
  const nowhere = `127.0.0.1:${await freePort()}`;
  const waiting = new CommandRun(['serve', 'audit'], {
    ...env,
    KAFKA_BROKERS: nowhere,
    MONGODB_URI: `mongodb://${nowhere}`,
    GUARDIANX_LOG_LEVLE: 'debug',
  });
  runs.push(waiting);
  await eventually(() => expect(waiting.stderr).toContain('Did you mean GUARDIANX_LOG_LEVEL?'));
  waiting.child.kill('SIGTERM');
  expect(await waiting.exited).toBe(0);
});
