import { routes, streamPath } from '@guardianx/contracts';
import { eventually, runGuardianx, startInstance } from '@guardianx/testing';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { io } from 'socket.io-client';
import { Random } from '../random';
import {
  alertsOf,
  deliver,
  failure,
  failureRule,
  sshdLine,
  storedCount,
  storedLines,
} from './traffic';

jest.setTimeout(300_000);

let app, stream;
afterEach(async () => {
  stream?.close();
  await app?.dispose();
});

/** Failures from 400 addresses, from constant to rare, among lines that match nothing. */
function guessingLog(count) {
  const random = new Random(7);
  return Array.from({ length: count }, (_, line) => {
    const attacker = random.skewed(400);
    const ip = `198.18.${attacker >> 8}.${attacker & 255}`;
    return random.next() < 0.3
      ? failure(line + 1, line, 'root', ip)
      : sshdLine(line + 1, line, `Connection closed by ${ip} port 50000`);
  });
}

/** The alerts of a run that nothing disturbs. */
async function scan(rule, lines) {
  const file = join(app.dataDir, 'rule.json');
  await writeFile(file, JSON.stringify(rule));
  const { stdout } = await runGuardianx(['scan', '--rules', file, '-'], {
    input: lines.join('\n'),
  });
  return stdout.trim().split('\n').map(JSON.parse);
}

/** Sends in thirds. Each is cut by a SIGKILL, while the process is at work on it. */
async function sendThroughCrashes(lines) {
  const third = lines.length / 3;
  const send = async (from, to) => {
    for (let at = from; at < to; at += 200) await deliver(app, lines.slice(at, at + 200));
  };
  const pipeline = ['storage', 'detection'];
  for (const [round, parts] of [pipeline, ['api'], pipeline].entries()) {
    const [from, middle, to] = [round, round + 0.5, round + 1].map((thirds) => thirds * third);
    await send(from, from + 200);
    await eventually(async () => expect(await storedCount(app)).toBeGreaterThan(from), 120_000);
    await send(from + 200, middle);
    const rest = send(middle, to);
    await new Promise(setImmediate);
    for (const part of parts) app.kill(part);
    await rest;
  }
}

const wholeAlerts = (alerts) =>
  alerts
    .map(({ group, count, timestamp, firstEventAt, lastEventAt }) =>
      [group['source.ip'], count, timestamp, firstEventAt, lastEventAt].join(' '),
    )
    .sort();

// With several partitions the order of arrival may move the border between two alerts.
it('loses and doubles nothing when the processes of `up` are killed, and alerts as `scan` does', async () => {
  app = await startInstance();
  const rule = failureRule(5, 300, 'source.ip');
  const { id } = await app.call(routes.createRule, { body: rule });
  const lines = guessingLog(12_000);
  const expected = await scan(rule, lines);
  expect(expected.length).toBeGreaterThan(5);

  await sendThroughCrashes(lines);

  await eventually(async () => {
    expect(await storedCount(app)).toBe(lines.length);
    expect(wholeAlerts(await alertsOf(app, id))).toEqual(wholeAlerts(expected));
  }, 120_000);
  expect(await storedLines(app)).toEqual(lines.toSorted());
});

it('counts and announces once when the engine is killed and everything is redelivered', async () => {
  app = await startInstance();
  const rule = await app.call(routes.createRule, { body: failureRule(3, 60, 'user.name') });
  const created = [];
  stream = io(app.url, { path: streamPath, auth: { token: await app.token() } });
  stream.on('message', ({ type, change, data }) => {
    if (type === 'alert' && change === 'created' && data.ruleId === rule.id) {
      created.push(data.group['user.name']);
    }
  });
  await once(stream, 'connect');

  const send = (id) => deliver(app, [failure(id, id, 'ada', '192.0.2.1')], `failure-${id}`);
  // One partition keeps order, so another user's alert shows that all before it was evaluated.
  const drain = async (user, ids) => {
    await deliver(
      app,
      ids.map((id) => failure(id, 0, user, '192.0.2.2')),
    );
    await eventually(() => expect(created).toContain(user), 120_000);
  };

  await send(1);
  await send(2);
  await drain('first-marker', [11, 12, 13]);
  app.kill('detection');
  for (const id of [3, 1, 2, 3]) await send(id);
  await drain('second-marker', [21, 22, 23]);

  const alerts = await alertsOf(app, rule.id);
  expect(alerts.filter(({ group }) => group['user.name'] === 'ada')).toMatchObject([{ count: 3 }]);
  expect(created.filter((user) => user === 'ada')).toHaveLength(1);
  await eventually(async () => expect(await storedCount(app)).toBe(9));
});
