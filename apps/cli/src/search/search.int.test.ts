import { routes } from '@guardianx/contracts';
import { CommandRun, eventually, runGuardianx, startInstance } from '@guardianx/testing';

const env = { GUARDIANX_URL: undefined, GUARDIANX_TOKEN: undefined };
const day = ['--from', '2024-01-15', '--to', '2024-01-16'];
const total = 2500;

let app;
const send = (source, logs) => app.call(routes.ingest, { body: { source, logs } });
const start = (...args) => new CommandRun(['search', '--data-dir', app.dataDir, ...args], env);
const search = (...args) => runGuardianx(['search', '--data-dir', app.dataDir, ...args], { env });
const rows = ({ stdout }) => stdout.split('\n').slice(0, -1).map(JSON.parse);

beforeAll(async () => {
  app = await startInstance();
  const logs = Array.from({ length: total }, (_, n) => ({
    timestamp: new Date(Date.UTC(2024, 0, 15, 10) + n * 1000).toISOString(),
    message: n === 7 ? '=1+1 \u009b2J' : `Line ${n}`,
    user: n % 5 === 0 ? 'mira' : 'tovi',
    n,
  }));
  await send('app', logs);
  const query = { from: '2024-01-15', to: '2024-01-16' };
  await eventually(async () =>
    expect(await app.call(routes.summariseEvents, { query })).toMatchObject({ total }),
  );
});
afterAll(() => app?.dispose());

it('prints every match, across pages, and exports the same', async () => {
  const args = [...day, '--oldest-first', '--fields', 'n,absent'];
  const listed = await search(...args);
  expect(listed).toMatchObject({ code: 0, stderr: '' });
  expect(rows(listed)).toEqual(Array.from({ length: total }, (_, n) => ({ n })));
  expect(await search(...args, '--format', 'jsonl')).toEqual(listed);
});

it('keeps control characters and formulas harmless', async () => {
  for (const format of [[], ['--format', 'jsonl']]) {
    const { stdout } = await search('n:7', ...day, '--fields', 'message', ...format);
    expect(stdout).toBe('{"message":"=1+1 \\u009b2J"}\n');
  }
  const { stdout } = await search('n:7', ...day, '--fields', 'n,message', '--format', 'csv');
  expect(stdout).toMatch(/^\ufeff"n","message"\r\n7,"'=1\+1/);
});

it('runs a saved search, narrowed by a query', async () => {
  const range = { from: '2024-01-15', to: '2024-01-16' };
  const body = { name: 'Early', q: 'n:<10 OR n:20', groupBy: 'user.name', ...range };
  await app.call(routes.createSavedSearch, { body });
  expect(rows(await search('--saved', 'early'))).toEqual([
    { value: 'tovi', count: 8 },
    { value: 'mira', count: 3 },
  ]);
  const narrowed = await search('user:mira', '--saved', 'Early', '--fields', 'n', '--limit', '2');
  expect(rows(narrowed)).toEqual([{ n: 20 }, { n: 5 }]);
});

it('points at the place where a query breaks', async () => {
  const { code, stderr } = await search('a AND )');
  expect(code).toBe(1);
  expect(stderr).toContain('\n  a AND )\n        ^\n');
});

it('says so when time runs out', async () => {
  const partial = { code: 2, stderr: expect.stringContaining('partial') };
  expect(await search(...day, '--timeout', '0.001')).toMatchObject(partial);
  expect(await search(...day, '--timeout', '0.001', '--format', 'csv')).toMatchObject(partial);
});

it.each([[[]], [['--format', 'jsonl']]])('ends quietly when its reader does: %j', async (args) => {
  const run = start(...day, ...args);
  await run.printed('Line');
  run.child.stdout.destroy();
  expect([await run.exited, run.stderr]).toEqual([0, '']);
});

it('follows, with an event that comes after a newer one', async () => {
  const at = (message, agoMs) => [{ message, timestamp: new Date(Date.now() - agoMs) }];
  const run = start('--follow', '--source', 'live', '--fields', 'message', '--limit', '3');
  for (const [message, agoMs] of Object.entries({ first: 0, late: 20_000, last: 0 })) {
    await send('live', at(message, agoMs));
    await run.printed(message);
  }
  expect(await run.exited).toBe(0);
  expect(rows(run).map(({ message }) => message)).toEqual(['first', 'late', 'last']);
});
