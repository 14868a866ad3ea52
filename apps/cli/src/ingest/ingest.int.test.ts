import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { routes } from '@guardianx/contracts';
import { eventually, runGuardianx, startInstance } from '@guardianx/testing';

let app;
beforeAll(async () => {
  app = await startInstance();
});
afterAll(() => app?.dispose());

const env = { GUARDIANX_URL: undefined, GUARDIANX_TOKEN: undefined };
const ingest = (args, input) => runGuardianx(['ingest', ...args], { env, input });
const stored = (query) => app.call(routes.listEvents, { query });

test('sends a file to the local instance with no token, and links to all of its events', async () => {
  const lines = Array.from({ length: 12_000 }, (_, n) => {
    const time = new Date(Date.UTC(2024, 0, 15, 10) + n * 1000).toISOString().slice(0, 19);
    return `${time} elm sshd[1]: Failed password for root from 192.0.2.1 port ${n} ssh2`;
  });
  const file = join(app.dataDir, 'auth.log.gz');
  await writeFile(file, gzipSync(lines.join('\r\n')));

  const run = await ingest(['--data-dir', app.dataDir, '--timezone', 'Europe/Berlin', file]);
  const [from, to] = ['2024-01-15T09:00:00.000Z', '2024-01-15T12:19:59.000Z'];
  const link = `${app.url}/dashboard?from=${from}&to=${to}`;
  expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining(link) });
  expect(JSON.parse(run.stdout)).toEqual({ accepted: 12_000, rejected: 0, from, to, link });

  await eventually(async () => {
    expect((await stored({ source: 'auth.log.gz', from, to })).total).toBe(12_000);
    const { alerts } = await app.call(routes.listAlerts, {
      query: { ruleId: 'ssh-password-guessing' },
    });
    expect(alerts).toMatchObject([{ group: { 'source.ip': '192.0.2.1' }, count: 12_000 }]);
  });
});

test('sends the rest of a stream that has one bad line, and says which', async () => {
  const args = ['--url', `${app.url}/`, '--token', await app.token(), '--source', 'piped', '-'];
  const run = await ingest(args, `<13>one\n${'x'.repeat(300_000)}\n<13>two\n`);
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining('stdin:2: left out') });
  const { accepted, rejected, from, to } = JSON.parse(run.stdout);
  expect([accepted, rejected]).toEqual([2, 1]);
  await eventually(async () => expect((await stored({ source: 'piped', from, to })).total).toBe(2));
});

test('says that a wrong token is refused', async () => {
  const run = await ingest(['--url', app.url, '--token', 'gx_wrong', '-'], '<13>one\n');
  expect(run).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('401') });
});

test("sends a table's header, and the time that gives old logs their year", async () => {
  const table = 'sep=;\r\nTime;Source IP;Note\r\nMar 14 09:26:53;192.0.2.4;"T\xfcr\r\noffen"\r\n';
  const file = join(app.dataDir, 'doors.csv');
  await writeFile(file, Buffer.from(table, 'latin1'));
  const run = await ingest(['--data-dir', app.dataDir, '--received-at', '2019-06-30', file]);
  const { from, to } = JSON.parse(run.stdout);
  expect(from).toBe('2019-03-14T09:26:53.000Z');
  await eventually(async () => {
    expect((await stored({ source: 'doors.csv', from, to })).logs).toMatchObject([
      { format: 'csv', fields: { 'source.ip': '192.0.2.4', Note: 'Tür\noffen' } },
    ]);
  });
});
