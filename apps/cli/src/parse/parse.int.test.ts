import { gzipSync } from 'node:zlib';
import { CommandRun, runGuardianx } from '@guardianx/testing';

const line = 'Dec 31 23:30:00 elm sshd[1]: Failed password for root from 192.0.2.1 port 2 ssh2\n';
const rowsOf = (stdout) => stdout.trimEnd().split('\n').map(JSON.parse);

test('parses gzip from standard input with the given zone and time of receipt', async () => {
  const options = ['--timezone', 'Asia/Tokyo', '--received-at', '2021-01-05', '--source', 'elm'];
  const run = await runGuardianx(['parse', ...options, '-'], { input: gzipSync(line + line) });
  expect(run).toMatchObject({ code: 0, stderr: '' });
  const event = { timestamp: '2020-12-31T14:30:00.000Z', source: 'elm' };
  expect(rowsOf(run.stdout)).toMatchObject([
    { ...event, id: '1' },
    { ...event, id: '2' },
  ]);
});

test('names what it assumed and what it left out, and fails after printing the rest', async () => {
  const input = `plain\nplain\n{"time":"01/02/2026"}\n${'x'.repeat(300_000)}\n${line}`;
  const { code, stdout, stderr } = await runGuardianx(['parse', '-'], { input });
  expect(code).toBe(1);
  expect(rowsOf(stdout).map(({ format }) => format)).toEqual(['raw', 'raw', 'json', 'syslog']);
  expect(stderr.trimEnd().split('\n').sort()).toEqual([
    expect.stringMatching(/^stdin:1: .*raw text/),
    expect.stringMatching(/^stdin:3: .*"01\/02\/2026".*day or the month/),
    expect.stringMatching(/^stdin:4: left out: longer than/),
  ]);
});

test('prints as lines arrive, and ends quietly when its reader does', async () => {
  const run = new CommandRun(['parse', '-']);
  run.child.stdin.write(line);
  await run.printed('192.0.2.1');
  run.child.stdout.destroy();
  run.child.stdin.write(line);
  expect(await run.exited).toBe(0);
  expect(run.stderr).toBe('');
});

test.each([
  ['--timezone', 'Mars/Olympus', 'IANA name'],
  ['--received-at', '01/02/2026', 'ISO 8601'],
  ['--encoding', 'klingon', 'latin1'],
])('refuses %s %s', async (option, value, advice) => {
  const run = await runGuardianx(['parse', option, value, '-']);
  expect(run).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(advice) });
});
