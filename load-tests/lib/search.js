import { check, sleep } from 'k6';
import exec from 'k6/execution';
import http from 'k6/http';
import { Counter, Trend } from 'k6/metrics';
import { headersOf, queryOf, signIn } from './api.js';
import { deliver } from './intake.js';
import { addressOf, hostOf, ordinaryLines, someone, userOf } from './logs.js';
import { awaitStored } from './run.js';
import { count, url } from './settings.js';

const thinkSeconds = count('THINK', 10);

const latency = new Trend('search_duration', true);
const found = new Counter('events_found');

/** Most name somebody at random, so that few are answered from a cache. */
const questions = [
  () => '',
  () => '"session closed"',
  (person) => `user.name:${userOf(person)}`,
  (person) => `source.ip:${addressOf(person)}`,
  (person) => `host.name:${hostOf(person)} process.name:sshd`,
  (person) => `"${userOf(person)} read"`,
];

export const analystsScenario = (analysts, seconds) => ({
  executor: 'per-vu-iterations',
  exec: 'search',
  vus: analysts,
  iterations: 1,
  maxDuration: `${seconds + 120}s`,
  env: { SEARCH_SECONDS: String(seconds) },
});

/** Gives the analysts something to search from their first second. */
export function preload(run, events) {
  for (let left = events; left > 0; left -= 1000) deliver(run, ordinaryLines(Math.min(left, 1000)));
  awaitStored(signIn(), run);
}

/** What the search page asks at once: the events, their histogram, and a field's values. */
function searchOnce({ source, from }, { token }) {
  const q = questions[Math.floor(Math.random() * questions.length)](someone());
  const query = queryOf({ q, source, from });
  const answers = http.batch(
    [
      ['events', query],
      ['summary', query],
      ['counts', `${query}&field=host.name`],
    ].map(([name, query]) => ({
      method: 'GET',
      url: `${url}/api/search/${name}?${query}`,
      params: { headers: headersOf(token), tags: { name: `search ${name}` } },
    })),
  );
  for (const answer of answers) {
    latency.add(answer.timings.duration);
    check(answer, {
      'a search is answered in full': ({ status, body }) =>
        status === 200 && body.includes('"state":"complete"'),
    });
  }
  if (answers[1].status === 200) found.add(answers[1].json('total'));
}

/** One analyst's whole session, under a key that no other has, since the rate limit is for each. */
export function search(run) {
  const key = run.readers[exec.scenario.iterationInTest];
  const end = Date.now() + __ENV.SEARCH_SECONDS * 1000;
  const secondsLeft = () => Math.max(0, (end - Date.now()) / 1000);
  sleep(Math.min(secondsLeft(), thinkSeconds) * Math.random());
  do {
    searchOnce(run, key);
    sleep(Math.min(secondsLeft(), thinkSeconds * (0.5 + Math.random())));
  } while (secondsLeft() > 0);
}

export const searchesFind = { events_found: ['count>0'] };
export const searchesAreQuick = { search_duration: ['p(95)<1000', 'p(99)<2500'] };
