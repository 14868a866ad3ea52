// Many browsers follow the live stream while logs come in, and alerts are timed to each of them.
import { check } from 'k6';
import exec from 'k6/execution';
import { Counter, Trend } from 'k6/metrics';
import { intakeKeepsUp, intakeScenario } from './lib/intake.js';
import { makeProbeRule, pause, readProbe, removeProbes, sendProbe } from './lib/probes.js';
import { begin, end } from './lib/run.js';
import { count, duration, optionsOf, patienceSeconds } from './lib/settings.js';
import { openStream } from './lib/stream.js';

export { send } from './lib/intake.js';

const sockets = count('SOCKETS', 500);
const seconds = duration('1m');
if (seconds > 600) throw new Error('DURATION may be up to 10m: the server ends a socket after 15');

/** Each virtual user holds some of the sockets, and sends probes once they are all open. */
const users = Math.ceil(sockets / 50);
const probeEverySeconds = users;

const opened = new Counter('sockets_opened');
const logsHeard = new Counter('live_logs_heard');
const alertDelay = new Trend('alert_delay', true);

export const options = optionsOf({
  scenarios: {
    intake: intakeScenario(count('RATE', 2000), seconds),
    browsers: {
      executor: 'per-vu-iterations',
      exec: 'watch',
      vus: users,
      iterations: 1,
      maxDuration: `${seconds + 2 * patienceSeconds}s`,
    },
  },
  correct: { sockets_opened: [`count==${sockets}`], live_logs_heard: [`count>=${sockets}`] },
  fast: { ...intakeKeepsUp('intake'), alert_delay: ['p(99)<2000'] },
});

export function setup() {
  const run = begin(seconds, users);
  return { ...run, ruleId: makeProbeRule(run) };
}

export function teardown(run) {
  try {
    removeProbes(run);
  } finally {
    end(run);
  }
}

async function openBrowser(run, user) {
  const ownAlerts = [];
  const stream = await openStream(run.readers[user].token, (alert) => {
    if (alert.ruleId !== run.ruleId) return;
    const { sender, sentAt } = readProbe(alert);
    alertDelay.add(Date.now() - sentAt);
    if (sender === user) ownAlerts.push(sentAt);
  });
  return { stream, ownAlerts };
}

export async function watch(run) {
  const user = exec.scenario.iterationInTest;
  const stopAt = Date.now() + seconds * 1000;
  const browsers = [];
  for (let socket = user; socket < sockets; socket += users)
    browsers.push(await openBrowser(run, user));

  let probes = 0;
  await pause(user);
  do {
    await Promise.all([sendProbe(run, user), pause(probeEverySeconds)]);
    probes++;
  } while (Date.now() < stopAt);

  const isWaiting = ({ stream, ownAlerts }) =>
    stream.isOpen && (ownAlerts.length < probes || stream.logs === 0);
  const giveUpAt = Date.now() + patienceSeconds * 1000;
  while (browsers.some(isWaiting) && Date.now() < giveUpAt) await pause(0.25);

  for (const { stream, ownAlerts } of browsers) {
    opened.add(Number(stream.isOpen));
    logsHeard.add(stream.logs);
    check(stream, {
      'a socket stays open': ({ isOpen }) => isOpen,
      'a socket hears logs': ({ logs }) => logs > 0,
      'a socket hears each alert once': () =>
        ownAlerts.length === probes && new Set(ownAlerts).size === probes,
    });
    stream.close();
  }
}
