import { routes } from '@guardianx/contracts';
import {
  CommandRun,
  createInstance,
  eventually,
  openDatabase,
  removeFolder,
  runGuardianx,
  startInstance,
  temporaryFolder,
  uniqueNamespace,
  uploadList,
} from '@guardianx/testing';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

jest.setTimeout(400_000);

const ownServers = { KAFKA_BROKERS: undefined, MONGODB_URI: undefined };
const instances = [];
let folder, secret, sender, revoked, ruleId, administrator;
let sent = 0;

beforeAll(async () => (folder = await temporaryFolder()));
afterAll(() => Promise.all([removeFolder(folder), ...instances.map((app) => app.dispose())]));

const fileOf = (name) => join(folder, name);
const run = (command, app, file, env, ...more) =>
  runGuardianx([command, '--data-dir', app.dataDir, file, ...more], {
    env: { GUARDIANX_NAMESPACE: app.namespace, ...(app.options.ownServers && ownServers), ...env },
  });
const succeeded = { code: 0, stderr: expect.stringMatching(/(Backed up|Restored) \d+ documents/) };
const refused = (cause) => ({ code: 1, stderr: expect.stringContaining(cause) });

async function newTarget(options) {
  const app = await createInstance({ administrator: false, ...options });
  Object.assign(app.administrator, administrator);
  instances.push(app);
  return app;
}

/** One event for each request, with an identity, so that it passes the ledger too. */
async function send(app, ...users) {
  for (const user of users) {
    const log = { message: 'knock', details: { user }, number: ++sent };
    const headers = { 'idempotency-key': `knock-${sent}` };
    await app.as(sender).call(routes.ingest, { body: { source: 'door', logs: [log] }, headers });
  }
}

const expectAlerts = (app, counts) =>
  eventually(async () => {
    const { alerts } = await app.call(routes.listAlerts, { query: { ruleId } });
    const found = alerts.map(({ group, count }) => [group['details.user'], count]);
    expect(found.sort()).toEqual(Object.entries(counts).sort());
  });

const expectEachEventOnce = (app) =>
  eventually(async () => {
    const query = { q: 'source:door', pageSize: 1000 };
    const { logs } = await app.call(routes.listEvents, { query });
    const numbers = logs.map(({ fields }) => fields.number).sort((a, b) => a - b);
    expect(numbers).toEqual(Array.from({ length: sent }, (_, index) => index + 1));
  });

async function fieldsOf(app, log) {
  const probe = crypto.randomUUID();
  await app.call(routes.ingest, { body: { logs: [{ ...log, probe }] } });
  const query = { q: `probe:${probe}` };
  return eventually(async () => (await app.call(routes.listEvents, { query })).logs[0].fields);
}

const expectEnrichment = (app) =>
  eventually(async () => {
    expect(await fieldsOf(app, { qname: 'evil.example', user: { name: 'elm' } })).toMatchObject({
      'threat.indicator.name': 'evil.example',
      'person.name': 'Elm',
    });
  });

async function expectAccessAndAudit(app) {
  expect((await app.as(revoked).request(routes.ingest, { body: { logs: ['x'] } })).status).toBe(
    401,
  );
  expect(await app.call(routes.verifyAuditLogs)).toMatchObject({ intact: true, unchecked: 0 });
  const query = { event_type: 'audit_head_lost' };
  expect((await app.call(routes.listAuditLogs, { query })).total).toBe(0);
}

it('backs up a running installation on outside servers, with logs on their way', async () => {
  const app = await startInstance({ env: { GUARDIANX_PARTITIONS: '2' } });
  instances.push(app);
  administrator = app.administrator;
  secret = { GUARDIANX_SECRET: readFileSync(join(app.dataDir, 'secret'), 'utf8').trim() };

  sender = (await app.call(routes.createApiKey, { body: { name: 'sender' } })).token;
  const key = await app.call(routes.createApiKey, { body: { name: 'revoked' } });
  await app.call(routes.revokeApiKey, { params: { id: key.id } });
  revoked = key.token;
  await uploadList(app, { name: 'Botnets' }, 'evil.example');
  await app.call(routes.createPerson, { body: { name: 'Elm', accounts: ['elm'] } });
  ({ id: ruleId } = await app.call(routes.createRule, {
    body: {
      name: 'Three knocks',
      severity: 'high',
      requiredPatterns: [{ fieldName: 'message', operation: 'equals', value: 'knock' }],
      detectionLogic: { operator: 'FREQUENCY', timeWindowSeconds: 3600, threshold: 3 },
      groupBy: ['details.user'],
    },
  }));
  await send(app, 'half', 'half', ...Array(20).fill('done'));
  await expectAlerts(app, { done: 20 });
  await expectEnrichment(app);

  // These are stored and not yet matched. The next are not even parsed.
  const { detection, storage } = app.pids();
  try {
    process.kill(detection, 'SIGSTOP');
    await send(app, 'unmatched', 'unmatched', 'unmatched');
    await expectEachEventOnce(app);
    process.kill(storage, 'SIGSTOP');
    await send(app, 'unparsed', 'unparsed', 'unparsed');
    expect(await run('backup', app, fileOf('first'))).toMatchObject(succeeded);
  } finally {
    for (const pid of [detection, storage]) process.kill(pid, 'SIGCONT');
  }

  expect(statSync(fileOf('first')).mode & 0o777).toBe(0o600);
  expect(readFileSync(fileOf('first')).includes(secret.GUARDIANX_SECRET)).toBe(false);
  expect(await run('backup', app, fileOf('first'))).toMatchObject(refused('is there already'));
  expect(await run('backup', app, fileOf('no/file'))).toMatchObject(refused('There is no folder'));
  expect(await run('backup', app, fileOf('no'), {}, '--stopped')).toMatchObject(
    refused('still running'),
  );
  expect(readdirSync(folder)).toEqual(['first']);
  await app.stop();
  expect(await run('restore', app, fileOf('first'))).toMatchObject(refused('is not empty'));
});

it('refuses a damaged file and another secret before it writes anything', async () => {
  const target = { dataDir: fileOf('nowhere'), namespace: uniqueNamespace(), options: {} };
  const bytes = readFileSync(fileOf('first'));
  bytes[bytes.length - 50] ^= 1;
  writeFileSync(fileOf('damaged'), bytes);

  expect(await run('restore', target, fileOf('damaged'), secret)).toMatchObject(refused('damaged'));
  expect(
    await run('restore', target, fileOf('first'), { GUARDIANX_SECRET: 'another'.repeat(5) }),
  ).toMatchObject(refused('not the secret'));
  expect(
    await run('restore', target, fileOf('first'), {
      GUARDIANX_SECRET: `${secret.GUARDIANX_SECRET}\n`,
    }),
  ).toMatchObject(refused('has a line break'));
  expect(await run('restore', target, fileOf('first'), {}, '--check')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('is whole. Partitions: 2.'),
  });

  const { db, close } = await openDatabase(`${target.namespace}-auth`);
  expect(await db.listCollections().toArray()).toEqual([]);
  expect(existsSync(target.dataDir)).toBe(false);
  await close();
});

it('restores into a new folder, where everything goes on as if nothing had happened', async () => {
  const app = await newTarget({ ownServers: true });
  expect(await run('restore', app, fileOf('first'), secret)).toMatchObject(succeeded);
  await app.start();

  await send(app, 'half', 'new', 'new', 'new');
  await expectAlerts(app, { done: 20, half: 3, unmatched: 3, unparsed: 3, new: 3 });
  await expectEachEventOnce(app);
  await expectEnrichment(app);
  await expectAccessAndAudit(app);
});

it('backs up that folder, running or stopped, and restores it to outside servers', async () => {
  const from = instances.at(-1);
  const piped = new CommandRun(['backup', '--data-dir', from.dataDir, '-'], ownServers);
  piped.child.stdout.setEncoding('latin1');
  await once(piped.child, 'close');
  writeFileSync(fileOf('piped'), piped.stdout, 'latin1');
  expect(await run('restore', from, fileOf('piped'), {}, '--check')).toMatchObject({ code: 0 });

  await from.stop();
  expect(await run('backup', from, fileOf('second'))).toMatchObject(succeeded);
  expect(from.pids()).toEqual({});

  // As the chart's migration job leaves it.
  const app = await newTarget({ env: secret });
  const env = { ...secret, GUARDIANX_NAMESPACE: app.namespace, GUARDIANX_PARTITIONS: '2' };
  expect((await runGuardianx(['migrate'], { env })).code).toBe(0);
  expect(await run('restore', app, fileOf('second'), secret)).toMatchObject(succeeded);
  await app.start();

  await send(app, 'done', 'new');
  await expectAlerts(app, { done: 21, half: 3, unmatched: 3, unparsed: 3, new: 4 });
  await expectEachEventOnce(app);
  await expectAccessAndAudit(app);

  // This Kafka has had a few raw records. The marks have counted on through both restores.
  const { db, close } = await openDatabase(`${app.namespace}-ingestion`);
  const checkpoints = await db
    .collection('checkpoints')
    .find({ _id: /^store/ })
    .toArray();
  await close();
  const offsets = checkpoints.flatMap(({ marks }) => Object.values(marks).map((it) => it.offset));
  expect(offsets.reduce((sum, offset) => sum + offset + 1, 0)).toBeGreaterThan(sent);
});
