import { eventually, removeFolder, temporaryFolder } from '@guardianx/testing';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { identify, isRunning } from './identity';
import { ProcessRecords } from './records';
import { processesOf, Supervisor } from './supervisor';

const forEver = 'setInterval(() => {}, 1000);';

const program = (name, script = '') => ({
  name,
  title: name,
  command: process.execPath,
  args: ['-e', `${script}; console.log('up'); ${forEver}`],
  readyText: 'up',
  problemIn: (line, stream) => (stream === 'stderr' ? line : undefined),
});

let folder, notes, supervisor;
const open = () => Supervisor.open(folder, { note: (message) => notes.push(message) });

beforeEach(async () => {
  folder = await temporaryFolder();
  notes = [];
});

afterEach(async () => {
  await supervisor?.stop();
  await removeFolder(folder);
});

it('stops later stages first', async () => {
  const farewell = `process.on('SIGTERM', () => { console.error('bye'); process.exit(); })`;
  supervisor = await open();
  await supervisor.start(program('first', farewell));
  await supervisor.start(program('second', farewell));
  const started = processesOf(folder);
  await supervisor.stop();

  expect(notes).toEqual(['[second] bye', '[first] bye']);
  expect(started.map(isRunning)).toEqual([false, false]);
});

it('restarts a program that dies, waiting longer each time', async () => {
  supervisor = await open();
  await supervisor.start(program('one'));
  for (const length of [2, 4]) {
    process.kill(processesOf(folder)[0].pid, 'SIGKILL');
    await eventually(() => expect(notes).toHaveLength(length));
  }
  expect(notes).toEqual([
    'Lost one (SIGKILL). Restarting in 0.5 s.',
    'Restarted one.',
    'Lost one (SIGKILL). Restarting in 1 s.',
    'Restarted one.',
  ]);
});

it('shows why a program cannot start, as plain text, and keeps its log', async () => {
  supervisor = await open();
  const broken = program('broken', `console.error('no \\x1b[2Jdisk'); process.exit(3)`);
  await expect(supervisor.start(broken)).rejects.toThrow('Could not start broken (exit code 3)');
  expect(notes).toEqual(['[broken] no  [2Jdisk']);
  expect(readFileSync(join(folder, 'logs', 'broken.log'), 'utf8')).toContain('disk');
});

it('names a command that does not exist', async () => {
  supervisor = await open();
  const missing = { ...program('missing'), command: join(folder, 'nothing') };
  await expect(supervisor.start(missing)).rejects.toThrow('ENOENT');
});

it('stops a program that is still starting', async () => {
  supervisor = await open();
  const starting = supervisor.start({ ...program('slow'), readyText: 'never' });
  const refused = expect(starting).rejects.toThrow('Could not start slow');
  const [slow] = processesOf(folder);
  await supervisor.stop();
  await refused;
  expect(isRunning(slow)).toBe(false);
});

it('refuses a folder that is in use, and waits for one that is being freed', async () => {
  const first = await open();
  await expect(open()).rejects.toThrow(`already running on ${folder} (process ${process.pid})`);

  await first.stopPrograms();
  const opening = open();
  await eventually(() => expect(notes).toEqual(['Waiting for the previous run to stop']));
  await first.stop();
  supervisor = await opening;
});

it('stops a leftover, but not a stranger that has been given its pid', async () => {
  const [leftover, stranger] = [0, 1].map(() => spawn(process.execPath, ['-e', forEver]));
  const records = new ProcessRecords(join(folder, 'processes'));
  const identities = [identify(leftover.pid), identify(stranger.pid)];
  records.write({ ...identities[0], name: 'leftover' });
  records.write({ pid: stranger.pid, started: 'long ago', name: 'stranger' });

  supervisor = await open();
  const running = identities.map(isRunning);
  stranger.kill();
  await once(stranger, 'exit');

  expect(running).toEqual([false, true]);
  expect(notes).toEqual(['Stopping what the last run left: leftover']);
});
