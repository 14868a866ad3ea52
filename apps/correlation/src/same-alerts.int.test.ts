import { routes } from '@guardianx/contracts';
import { eventually, runGuardianx, startInstance } from '@guardianx/testing';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';

let app;
beforeAll(async () => {
  app = await startInstance({ env: { GUARDIANX_PARTITIONS: '3', GUARDIANX_SETTLE_SECONDS: '1' } });
});
afterAll(() => app.dispose());

const start = Date.parse('2026-03-14T09:00:00Z');
const log = (seconds, act, who, more) => ({
  timestamp: new Date(start + seconds * 1000).toISOString(),
  message: act,
  act,
  who,
  ...more,
});
const send = (source, logs) => app.call(routes.ingest, { body: { source, logs } });
const alertsOf = async (ruleId, more) =>
  (await app.call(routes.listAlerts, { query: { ruleId, pageSize: 1000, ...more } })).alerts;

const is = (act, more) => ({ fieldName: 'act', operation: 'equals', value: act, ...more });
const native = (id, detectionLogic, requiredPatterns) => ({
  id,
  name: id,
  timeWindowSeconds: 60,
  groupBy: ['who'],
  detectionLogic,
  requiredPatterns,
});
const sigma = (name) => ({
  title: name,
  name,
  logsource: { definition: 'any' },
  detection: { selection: { act: name }, condition: 'selection' },
});
const correlation = (name, type, rules, condition) => ({
  title: name,
  name,
  correlation: { type, rules, 'group-by': ['who'], timespan: '1m', condition },
});

async function importRules(rules) {
  const text = rules.map((rule) => stringify(rule)).join('---\n');
  const file = join(app.dataDir, 'rules.yml');
  await writeFile(file, text);
  const target = ['--url', app.url, '--token', await app.token()];
  expect(await runGuardianx(['rules', 'import', ...target, file])).toMatchObject({ code: 0 });
  return { text, file };
}

it('gives the same alerts from scan, a backtest and the pipeline, across a crash', async () => {
  const alerting = ['wipe', 'taken', 'heavy', 'large', 'many', 'unanswered'];
  const { text, file } = await importRules([
    ...['wipe', 'fail', 'pass', 'copy'].map(sigma),
    correlation('burst', 'event_count', ['fail'], { gte: 3 }),
    correlation('taken', 'temporal_ordered', ['burst', 'pass']),
    correlation('heavy', 'value_sum', ['copy'], { field: 'size', gt: 12 }),
    correlation('large', 'value_avg', ['copy'], { field: 'size', gte: 5 }),
    native('many', { operator: 'FREQUENCY', threshold: 4, distinct: 'size' }, [is('fail')]),
    native('unanswered', { operator: 'SEQUENCE' }, [is('copy'), is('wipe', { absent: true })]),
  ]);
  let random = 7;
  const below = (limit) => (random = (random * 48_271) % 2_147_483_647) % limit;
  const acts = ['fail', 'fail', 'fail', 'fail', 'pass', 'copy', 'copy', 'wipe'];
  // All within one window, so that the order of arrival cannot split an alert.
  const logs = Array.from({ length: 200 }, () =>
    log(below(60), acts[below(acts.length)], `user-${below(25)}`, { size: below(10) }),
  );
  const last = log(300, 'idle');

  const outline = (alerts) =>
    alerts.map(({ ruleId, group, count }) => JSON.stringify([ruleId, group, count])).sort();
  const input = [...logs, last].map((one) => JSON.stringify(one)).join('\n');
  const { stdout } = await runGuardianx(['scan', '--rules', file, '-'], { input });
  const scanned = stdout.trim().split('\n').map(JSON.parse);
  expect(new Set(scanned.map(({ ruleId }) => ruleId))).toEqual(new Set(alerting));

  const live = async () => (await Promise.all(alerting.map((id) => alertsOf(id)))).flat();
  await send('lab', logs);
  await eventually(async () => expect(await alertsOf('wipe')).toHaveLength(1));
  app.kill('detection');
  await send('lab', [last]);
  await eventually(async () => expect(outline(await live())).toEqual(outline(scanned)));

  const range = { from: '2026-03-14', to: '2026-03-15' };
  const backtest = await app.call(routes.backtest, { body: { text, ...range } });
  expect(backtest).toMatchObject({ events: 201, total: scanned.length, partial: null });
  expect(outline(backtest.alerts)).toEqual(outline(scanned));
  const saved = await app.call(routes.backtest, { body: { ruleId: 'taken', ...range } });
  expect(outline(saved.alerts)).toEqual(outline(await alertsOf('taken')));
});

it('holds an absence back while the other source is silent', async () => {
  const noBadge = (id, source) =>
    native(id, { operator: 'AND' }, [is('login'), is('badge', { absent: true, source })]);
  await app.call(routes.createRule, { body: noBadge('no-badge', 'Doors') });
  await app.call(routes.createRule, { body: noBadge('witness', 'vpn') });
  await send('vpn', [log(0, 'login', 'mira'), log(0, 'login', 'noor'), log(100, 'idle')]);
  await eventually(async () => expect(await alertsOf('witness')).toHaveLength(2));
  expect(await alertsOf('no-badge')).toEqual([]);

  await send('doors', [log(100, 'idle'), log(-20, 'badge', 'mira')]);
  await eventually(async () =>
    expect(await alertsOf('no-badge')).toMatchObject([{ group: { who: 'noor' } }]),
  );
  await eventually(async () => {
    const { insight } = await app.call(routes.getRule, { params: { id: 'no-badge' } });
    expect(insight.lastDataAt).not.toBeNull();
    expect(insight.nanosecondsPerEvent).not.toBeNull();
  });
});

it('keeps the alert of a silent rule apart, until a hit comes after the rule has left silence', async () => {
  const rule = { ...native('quiet', { operator: 'OR' }, [is('probe')]), runbook: 'Ask.' };
  await app.call(routes.createRule, { body: { ...rule, silent: true } });
  await send('lab', [log(0, 'probe', 'mira')]);
  await eventually(async () => expect(await alertsOf('quiet', { silent: true })).toHaveLength(1));
  expect(await alertsOf('quiet')).toEqual([]);

  await app.call(routes.switchRule, { params: { id: 'quiet' }, body: { silent: false } });
  await send('lab', [log(1, 'probe', 'mira')]);
  await eventually(async () =>
    expect(await alertsOf('quiet')).toMatchObject([
      { count: 2, runbook: 'Ask.', matched: [{ field: 'act', value: 'probe' }] },
    ]),
  );
});
