import { routes } from '@guardianx/contracts';
import { processesOf, isRunning } from '@guardianx/local-servers';
import { createInstance, eventually, runGuardianx, startInstance } from '@guardianx/testing';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { alertsOf, deliver, failure, failureRule, storedLines } from './traffic';

jest.setTimeout(240_000);

let app;
afterEach(() => app.dispose());

const lines = (run) => run.stderr.trim().split('\n');

it('recovers from kill -9, with or without survivors, and Ctrl-C leaves nothing', async () => {
  app = await startInstance({ ownServers: true });
  const rule = await app.call(routes.createRule, { body: failureRule(3, 60, 'user.name') });
  const sent = [1, 2, 3].map((id) => failure(id, id, 'ada', '192.0.2.1'));

  await deliver(app, [sent[0]]);
  const survivors = processesOf(app.dataDir);
  expect(survivors.map(({ name }) => name).sort()).toEqual([
    'api',
    'detection',
    'kafka',
    'mongodb',
    'storage',
  ]);
  await app.stop('SIGKILL');
  await app.start();
  expect(app.run.stderr).toContain('Stopping what the last run left');
  expect(survivors.filter(isRunning)).toEqual([]);

  await deliver(app, [sent[1]]);
  await app.stop('SIGKILL');
  for (const { pid } of processesOf(app.dataDir)) process.kill(pid, 'SIGKILL');
  await app.start();

  await deliver(app, [sent[2]]);
  await eventually(async () => {
    expect(await storedLines(app)).toEqual(sent);
    expect(await alertsOf(app, rule.id)).toMatchObject([{ count: 3 }]);
  });

  const last = processesOf(app.dataDir);
  expect(await app.stop('SIGINT')).toBe(0);
  expect(last.filter(isRunning)).toEqual([]);
  expect(existsSync(join(app.dataDir, 'instance.json'))).toBe(false);
});

it('stops in the middle of starting', async () => {
  app = await createInstance({ ownServers: true });
  app.launch();
  const servers = await eventually(() => {
    expect(app.pids()).toHaveProperty('kafka');
    return processesOf(app.dataDir);
  });

  expect(await app.stop('SIGINT')).toBe(0);
  expect(servers.filter(isRunning)).toEqual([]);
  expect(app.pids()).toEqual({});
  expect(app.run.stdout).toBe('');
});

it('sets up a new folder, prints a link that works once, and refuses a second run', async () => {
  app = await startInstance({ administrator: false, args: ['--demo'] });
  expect(statSync(join(app.dataDir, 'secret')).mode & 0o777).toBe(0o600);

  const second = await runGuardianx(['up', '--data-dir', app.dataDir, '--port', `${app.port}`]);
  expect(second.code).toBe(1);
  expect(lines(second)).toEqual([
    expect.stringContaining(`already running on ${app.dataDir} (process ${app.run.child.pid})`),
    expect.stringContaining('--data-dir'),
  ]);
  const instance = JSON.parse(readFileSync(join(app.dataDir, 'instance.json'), 'utf8'));
  expect(instance).toMatchObject({ version: 1, url: app.url });
  for (const url of [instance.pipeline.storage, instance.pipeline.detection]) {
    expect((await fetch(url + routes.checkReady.path)).status).toBe(200);
  }

  const token = new URL(app.setupLink).hash.replace('#token=', '');
  const body = { token, firstName: 'First', lastName: 'Administrator', ...app.administrator };
  await app.anonymous.call(routes.completeSetup, { body });
  expect(await app.call(routes.getDemo)).toMatchObject({ running: true });

  await app.restart();
  expect(app.setupLink).toBeUndefined();
});

it.each([
  ['the dashboard', '--port', () => createServer().listen(app.port, '127.0.0.1')],
  ['syslog', 'GUARDIANX_SYSLOG_PORT', () => createServer().listen(app.syslogPort, '127.0.0.1')],
  ['syslog', 'GUARDIANX_SYSLOG_PORT', () => createSocket('udp4').bind(app.syslogPort, '127.0.0.1')],
])('says in two lines that the port for %s is taken (%#)', async (use, remedy, occupy) => {
  app = await createInstance({ ownServers: true });
  const occupant = occupy();
  await once(occupant, 'listening');
  const code = await app.launch().exited;
  occupant.close();

  expect(code).toBe(1);
  expect(lines(app.run)).toEqual([
    expect.stringContaining(`for ${use}, is taken`),
    expect.stringContaining(remedy),
  ]);
});

it('names a setting that is not a port', async () => {
  app = await createInstance({ env: { GUARDIANX_SYSLOG_PORT: '70000' } });
  expect(await app.launch().exited).toBe(1);
  expect(app.run.stderr).toContain('GUARDIANX_SYSLOG_PORT must be a port from 1 to 65535');
});
