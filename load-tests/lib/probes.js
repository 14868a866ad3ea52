import http from 'k6/http';
import { queryOf, signIn } from './api.js';
import { noteAnswer, requestOf } from './intake.js';
import { syslogLine } from './logs.js';

export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

/** A probe is one log that raises one alert. Its host's name says when it was sent. */
export function makeProbeRule({ source }) {
  return signIn()('POST', '/api/rules', {
    name: `${source} probe`,
    description: 'Made by a load test, to time alerts.',
    severity: 'low',
    timeWindowSeconds: 60,
    requiredPatterns: [{ fieldName: 'message', operation: 'contains', value: `${source} probe` }],
    detectionLogic: { operator: 'FREQUENCY', timeWindowSeconds: 60, threshold: 1 },
    groupBy: ['host.name'],
  }).id;
}

export async function sendProbe(run, sender) {
  const began = Date.now();
  const host = `probe-${sender}-${began}`;
  const logs = [syslogLine(new Date(began).toISOString(), host, 'k6', `${run.source} probe`)];
  const request = requestOf(run, logs);
  for (let wait; (wait = noteAnswer(await http.asyncRequest(...request), logs, began));)
    await pause(wait);
}

export function readProbe({ group }) {
  const [, sender, sentAt] = group['host.name'].split('-').map(Number);
  return { sender, sentAt };
}

/** Deletes the rule, and dismisses its alerts and their incidents. */
export function removeProbes({ source, ruleId }) {
  const admin = signIn();
  const dismissed = { status: 'dismissed' };
  const listed = (what, filter) =>
    admin('GET', `/api/${what}?${queryOf({ ...filter, pageSize: 1000 })}`)[what];

  admin('DELETE', `/api/rules/${ruleId}`);
  for (let open; (open = listed('incidents', { search: source, status: 'open' })).length > 0;)
    for (const { id } of open) admin('PATCH', `/api/incidents/${id}`, dismissed);
  for (let open; (open = listed('alerts', { ruleId, status: 'new' })).length > 0;)
    admin('PATCH', '/api/alerts', { ids: open.map(({ id }) => id), ...dismissed });
}
