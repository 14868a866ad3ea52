import { routes } from '@guardianx/contracts';
import { eventually, openStream } from '@guardianx/testing';
import { createSocket } from 'node:dgram';
import { readdir, lstat } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, failedPasswords, sendLogs, test, visit } from '../browser/fixtures';
import { render } from './chart/render';
import { build } from './set-up';
import { execute } from './tools';

const patiently = { timeout: 90_000 };
const podsOf = (app, name) => app.cluster.readyPods({ 'app.kubernetes.io/component': name });
const countOf = async (app, query) => (await app.call(routes.listEvents, { query })).total;

const ruleFor = (source, threshold) => ({
  name: `Failures in ${source}`,
  description: 'Failed passwords from one address.',
  severity: 'high',
  timeWindowSeconds: 3600,
  requiredPatterns: [{ fieldName: 'source', operation: 'equals', value: source }],
  detectionLogic: { operator: 'FREQUENCY', timeWindowSeconds: 3600, threshold },
  groupBy: ['source.ip'],
});

test('every workload has two pods on Node 24, which give their metrics', async ({ app }) => {
  const { stdout } = await execute('node', ['--version'], { env: build().image.env });
  expect(stdout).toMatch(/^v24\./);
  const pods = app.cluster.readyPods();
  expect(pods.length).toBeGreaterThan(30);
  for (const pod of pods) {
    expect(app.cluster.readyPods(pod.template.metadata.labels), pod.name).toHaveLength(2);
    const metrics = await fetch(`http://${pod.address}:${pod.portOf('metrics')}/metrics`);
    expect(await metrics.text(), pod.name).toMatch(/^process_resident_memory_bytes \d+/m);
  }
  await expect.poll(async () => (await app.call(routes.getSystemHealth)).healthy).toBe(true);
});

test('KEDA would watch the groups and topics that the stages use', async ({ app }) => {
  const values = { namespace: 'soc', autoscaling: { enabled: true, keda: { enabled: true } } };
  const watched = (await render(values))
    .flatMap(({ spec }) => spec?.triggers ?? [])
    .map(({ metadata }) => [metadata.consumerGroup, metadata.topic]);
  const { stages } = await app.call(routes.getSystemHealth);
  expect(watched).toHaveLength(5);
  for (const pair of watched)
    expect(stages.map(({ name, topic }) => [`soc.${name}`, `soc.${topic}`])).toContainEqual(pair);
});

test('syslog over TCP and UDP reaches the search page', async ({ page, app }) => {
  const line = (text) => `<13>1 - - - - - - balanced ${text}\n`;
  const udp = createSocket('udp4').unref();
  for (let n = 0; n < 4; n++) {
    connect(app.syslogPort, '127.0.0.1').end(line(`stream ${n}`));
    udp.send(line(`datagram ${n}`), app.syslogPort, '127.0.0.1');
  }
  await expect.poll(() => countOf(app, { q: 'balanced' })).toBe(8);
  await visit(page, app, '/search?q=balanced');
  await expect(page.getByText(/balanced (stream|datagram) \d/)).toHaveCount(8);
});

test('a new rule raises one alert, which each gateway streams', async ({ app }) => {
  const token = await app.token();
  const streams = await Promise.all(
    podsOf(app, 'gateway').map((pod) =>
      openStream(`http://${pod.address}:${pod.portOf('http')}`, token),
    ),
  );
  const rule = await app.call(routes.createRule, { body: ruleFor('streamed', 6) });
  // One request each, so that they take every partition.
  for (const line of failedPasswords('198.51.100.77', 6)) await sendLogs(app, 'streamed', [line]);

  expect(streams).toHaveLength(2);
  for (const { socket, messages } of streams) {
    const raised = () =>
      messages.filter(({ data, change }) => data.ruleId === rule.id && change === 'created');
    await expect.poll(raised).toHaveLength(1);
    socket.close();
  }
});

test('a rolling restart under traffic refuses, loses and doubles nothing', async ({ app }) => {
  test.setTimeout(900_000);
  const source = 'rolling';
  const rule = await app.call(routes.createRule, { body: ruleFor(source, 3) });
  const addresses = Array.from({ length: 8 }, (_, n) => `192.0.2.${n + 1}`);
  const reads = [routes.listEvents, routes.listAlerts, routes.listIncidents, routes.listUsers];
  const failures = [];
  let [rounds, isRolling] = [0, true];

  // Nothing is tried twice, so each failure is one that a user would have seen.
  const keepCalling = async (call) => {
    for (let n = 0; isRolling; n++) {
      await call(n).catch((error) => failures.push(`${error.message} ${error.cause ?? ''}`));
      await sleep(250);
    }
  };
  const traffic = Promise.all([
    keepCalling(async () => {
      await sendLogs(
        app,
        source,
        addresses.flatMap((address) => failedPasswords(address, 1)),
      );
      rounds++;
    }),
    keepCalling((n) => app.call(reads[n % reads.length])),
  ]);
  const count = app.cluster.readyPods().length;
  const ends = await app.cluster.rollOut().finally(() => (isRolling = false));
  await traffic;

  expect.soft(failures).toEqual([]);
  expect.soft(Object.entries(ends).filter(([, how]) => how !== 0)).toEqual([]);
  expect(Object.keys(ends)).toHaveLength(count);
  await expect.poll(() => countOf(app, { source }), patiently).toBe(rounds * addresses.length);
  await eventually(async () => {
    const { alerts } = await app.call(routes.listAlerts, { query: { ruleId: rule.id } });
    expect(alerts.map(({ group, count }) => [group['source.ip'], count]).sort()).toEqual(
      addresses.map((address) => [address, rounds]),
    );
  }, patiently.timeout);
});

test('no service has written to the image, or had a warning from Node', async ({ app }) => {
  const { image, finishedAt } = build();
  const written = [];
  for (const path of await readdir(image.root, { recursive: true }))
    if ((await lstat(join(image.root, path))).mtimeMs > finishedAt) written.push(path);
  expect(written).toEqual([]);
  const lines = app.cluster.pods.flatMap(({ log }) => log);
  expect(lines.filter((line) => /^\(node:\d+\)/.test(line))).toEqual([]);
});
