import { check, sleep } from 'k6';
import { Gauge } from 'k6/metrics';
import { queryOf, signIn } from './api.js';
import { notStored } from './intake.js';
import { patienceSeconds } from './settings.js';

const catchUp = new Gauge('catch_up_duration', true);

/** Makes the keys of a run. They expire by themselves, in case it is killed before its teardown. */
export function begin(seconds, readerCount = 0) {
  const admin = signIn();
  const source = `load-test-${crypto.randomUUID().slice(0, 8)}`;
  const expiresAt = new Date(Date.now() + (seconds + 1800) * 1000).toISOString();
  const makeKey = (name, more) => {
    const key = admin('POST', '/api/api-keys', { name: `${source} ${name}`, expiresAt, ...more });
    return { id: key.id, token: key.token };
  };
  return {
    source,
    from: new Date(Date.now() - 1000).toISOString(),
    sender: makeKey('sender', { source }),
    readers: Array.from({ length: readerCount }, (_, at) =>
      makeKey(`reader ${at + 1}`, { scopes: ['events:read', 'alerts:read'] }),
    ),
  };
}

function storedCount(admin, { source, from }) {
  return admin('GET', `/api/events?${queryOf({ source, from, pageSize: 1 })}`).total;
}

/** Waits for the pipeline to empty or, where others keep it busy, for the count to stand still. */
export function awaitStored(admin, run) {
  let [stored, changedAt, emptyTimes] = [-1, 0, 0];
  while (emptyTimes < 2 && (stored < 0 || Date.now() - changedAt < patienceSeconds * 500)) {
    const { stages } = admin('GET', '/api/system-health');
    const isEmpty = stages.every(({ name, lag }) => !/^(normalise|store)$/.test(name) || lag === 0);
    emptyTimes = isEmpty ? emptyTimes + 1 : 0;
    const now = storedCount(admin, run);
    if (now !== stored) [stored, changedAt] = [now, Date.now()];
    sleep(0.25);
  }
  return { stored, changedAt };
}

/** Checks that all that was accepted is stored, and revokes the keys. */
export function end(run) {
  const began = Date.now();
  const admin = signIn();
  try {
    const { stored, changedAt } = awaitStored(admin, run);
    catchUp.add(changedAt - began);
    notStored.add(-stored);
    check(stored, { 'events are stored': () => stored > 0 });
  } finally {
    for (const { id } of [run.sender, ...run.readers]) admin('DELETE', `/api/api-keys/${id}`);
  }
}
