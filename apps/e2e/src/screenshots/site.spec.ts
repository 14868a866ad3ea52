import { incidentPath, routes } from '@guardianx/contracts';
import { eventually } from '@guardianx/testing';
import { writeFile } from 'node:fs/promises';
import { expect, sendLogs, test, toasts, visit } from '../browser/fixtures';

test.use({ installation: { args: ['--demo'] }, timezoneId: 'UTC' });

const folder = 'apps/web/src/features/site/screenshots';

async function openAtRest(page, url) {
  await page.goto(url);
  await expect(page.getByRole('heading').first()).toBeVisible();
  await page.waitForLoadState('networkidle');
  await expect(page.locator('.bp6-skeleton, .bp6-spinner').or(toasts(page))).toHaveCount(0);
  await page.locator('.assistant').evaluateAll((all) => all.forEach((it) => it.remove()));
}

test("takes the public site's screenshots from the demo", async ({ page, app }) => {
  const incident = await eventually(async () => {
    // The demo plays its past first, and has caught up once it has an event of this minute.
    const from = new Date(Date.now() - 60_000).toISOString();
    const { logs } = await app.call(routes.listEvents, {
      query: { from, source: 'demo-firewall' },
    });
    expect(logs).not.toEqual([]);
    expect((await app.call(routes.listRisks)).total).toBeGreaterThan(4);
    expect((await app.call(routes.listAnomalies)).total).toBeGreaterThan(2);
    expect((await app.call(routes.listBuildingAlarms)).total).toBeGreaterThan(0);
    const query = { severity: 'critical', search: 'SSH' };
    const { incidents } = await app.call(routes.listIncidents, { query });
    expect(incidents).not.toEqual([]);
    return incidents[0];
  }, 600_000);
  // The demo has no feed, so its own attackers are listed.
  const { incidents } = await app.call(routes.listIncidents);
  const attackers = incidents
    .flatMap(({ entities }) => entities.map(({ value }) => value))
    .filter((value) => value.startsWith('203.0.113.'));
  const list = { query: { name: 'Demo attackers' }, bytes: Buffer.from(attackers.join('\n')) };
  await app.call(routes.createIndicatorList, list);
  const value = [...new Set(attackers)].slice(0, 3).concat('198.51.100.1').join(' ');

  await app.call(routes.runComplianceChecks);

  const pages = {
    search: '/search',
    integrations: '/integrations-settings',
    intelligence: `/threat-intelligence?${new URLSearchParams({ tab: 'look-up', value })}`,
    physical: '/physical-security',
    attack: '/mitre-attack',
    rules: '/log-ingestion?tab=correlation&section=rules',
    playbooks: '/threat-response?tab=playbooks',
    anomalies: '/log-ingestion?tab=ml',
    health: '/security-management?tab=health',
    incident: incidentPath(incident.id),
    compliance: '/compliance',
    cyber: '/cyber-security',
    dashboard: '/dashboard',
  };

  await visit(page, app, '/profile');
  // Playwright itself writes only PNG and JPEG.
  const browser = await page.context().newCDPSession(page);
  for (const theme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme: theme });
    for (const [name, url] of Object.entries(pages)) {
      await openAtRest(page, url);
      const { data } = await browser.send('Page.captureScreenshot', {
        format: 'webp',
        quality: 85,
      });
      await writeFile(`${folder}/${name}-${theme}.webp`, data, 'base64');
    }
  }
});

test("takes the manual's own screenshots from the demo", async ({ page, app }) => {
  const { alert, anomaly } = await eventually(async () => {
    const query = { ruleId: 'ssh-guessing-then-success' };
    const [alert] = (await app.call(routes.listAlerts, { query })).alerts;
    const { anomalies } = await app.call(routes.listAnomalies);
    const anomaly = anomalies.find(({ entityId }) => entityId === 'payroll@example.com');
    expect(alert).toBeDefined();
    expect(anomaly).toBeDefined();
    return { alert, anomaly };
  }, 600_000);
  // The demo's logs count towards no source's health, so the cards get their own.
  for (const [type, name, count, log] of [
    ['http', 'shop', 900, { message: 'Order placed' }],
    ['otlp', 'checkout', 350, { message: 'Payment taken' }],
    ['splunk-hec', 'branch-router', 120, 'action=allow src=10.20.1.4 dst=10.20.2.9'],
    ['elasticsearch', 'warehouse', 12, 'Conveyor 3 has stopped'],
  ]) {
    await app.call(routes.createSource, { body: { type, name } });
    await sendLogs(app, name, Array(count).fill(log));
  }

  await visit(page, app, '/profile');
  for (const [name, query, height] of [
    ['alerts', `tab=correlation&alert=${alert.id}`, 900],
    ['attack-sequence', `tab=ml&section=sequence&sequence=anomaly:${anomaly.id}`, 1560],
    ['sources', 'section=sources', 900],
  ]) {
    await page.setViewportSize({ width: 1440, height });
    await openAtRest(page, `/log-ingestion?${query}`);
    await page.screenshot({ path: `docs/images/${name}.png` });
  }
});
