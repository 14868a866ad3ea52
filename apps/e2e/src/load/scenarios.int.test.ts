import { routes } from '@guardianx/contracts';
import { startInstance } from '@guardianx/testing';
import { execFile } from 'node:child_process';
import { aimAt, argumentsFor, installK6, scenarios } from './k6';

jest.setTimeout(300_000);

const tiny = {
  RATE: 20,
  BATCH: 10,
  DURATION: '3s',
  ANALYSTS: 8,
  THINK: 1,
  SOCKETS: 3,
  PRELOAD: 500,
};

let app, k6;
beforeAll(async () => {
  k6 = await installK6();
  app = await startInstance();
});
afterAll(() => app?.dispose());

function run(scenario) {
  const env = { ...aimAt(app), ...tiny, TIMED: 'false' };
  return new Promise((resolve) =>
    execFile(k6, [...argumentsFor(scenario), '--quiet'], { env }, (error, stdout, stderr) =>
      resolve(error || /level=error/.test(stderr) ? `${scenario}:\n${stderr}${stdout}` : 'passed'),
    ),
  );
}

it('passes every scenario at a trickle, and leaves no key, rule or open alert behind', async () => {
  const { total: rules } = await app.call(routes.listRules);
  expect(scenarios).toEqual(['analysts', 'soak', 'sockets', 'spike', 'steady']);
  expect(await Promise.all(scenarios.map(run))).toEqual(scenarios.map(() => 'passed'));

  expect((await app.call(routes.listApiKeys)).total).toBe(0);
  expect((await app.call(routes.listRules)).total).toBe(rules);
  const { alerts } = await app.call(routes.listAlerts);
  expect(new Set(alerts.map(({ status }) => status))).toEqual(new Set(['dismissed']));
});
