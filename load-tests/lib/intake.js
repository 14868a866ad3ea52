import { check, sleep } from 'k6';
import http from 'k6/http';
import { Counter, Rate, Trend } from 'k6/metrics';
import { headersOf, isToldToWait } from './api.js';
import { ordinaryLines } from './logs.js';
import { count, patienceSeconds, url } from './settings.js';

const batch = count('BATCH', 500);

const accepted = new Counter('events_accepted');
const refused = new Rate('intake_refused');
const latency = new Trend('intake_duration', true);

/** Senders add what is accepted, and the teardown takes away what it finds, so it must end at 0. */
export const notStored = new Counter('events_not_stored');

/** Batches by the clock, however slow the answers are. `rate` is in events a second. */
export const intakeScenario = (rate, seconds, startSecond = 0) => ({
  executor: 'constant-arrival-rate',
  exec: 'send',
  rate,
  timeUnit: `${batch}s`,
  duration: `${seconds}s`,
  startTime: `${startSecond}s`,
  // k6 drops a batch each time that it has to add a sender, so there are enough for answers of 5 s.
  preAllocatedVUs: 4 + 5 * Math.ceil(rate / batch),
  maxVUs: 4 + 10 * Math.ceil(rate / batch),
  gracefulStop: `${patienceSeconds + 60}s`,
});

/** The arguments of `http.request`. The key makes a repeat of them harmless. */
export const requestOf = ({ source, sender }, logs) => [
  'POST',
  `${url}/api/security-log-ingestion`,
  JSON.stringify({ source, sourceType: 'linux-syslog', format: 'syslog', logs }),
  {
    headers: { ...headersOf(sender.token), 'idempotency-key': crypto.randomUUID() },
    tags: { name: 'intake' },
  },
];

/** Counts an answer. Gives the seconds to wait before the next attempt, or 0 if none is needed. */
export function noteAnswer(response, logs, began) {
  refused.add(response.status !== 202);
  if (response.status === 202) {
    latency.add(response.timings.duration);
    const taken = response.json('accepted');
    accepted.add(taken);
    notStored.add(taken);
    check(taken, { 'every log is accepted': () => taken === logs.length });
    return 0;
  }
  const wait = response.status === 0 ? 1 : Number(response.headers['Retry-After']);
  const mayRetry = check(response, {
    'a refusal says when to come back': () =>
      response.status === 0 || (isToldToWait(response) && wait > 0),
    'a batch gets in at last': () => Date.now() - began < patienceSeconds * 1000,
  });
  return mayRetry ? wait : 0;
}

export function deliver(run, logs) {
  const request = requestOf(run, logs);
  const began = Date.now();
  for (let wait; (wait = noteAnswer(http.request(...request), logs, began));) sleep(wait);
}

export function send(run) {
  deliver(run, ordinaryLines(batch));
}

/** What every scenario asks of intake at a rate that the instance should be able to take. */
export const intakeKeepsUp = (scenario) => ({
  [`intake_duration{scenario:${scenario}}`]: ['p(95)<250', 'p(99)<1000'],
  [`intake_refused{scenario:${scenario}}`]: ['rate==0'],
  [`dropped_iterations{scenario:${scenario}}`]: ['count==0'],
});
