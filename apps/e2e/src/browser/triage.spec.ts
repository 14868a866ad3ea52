import { routes } from '@guardianx/contracts';
import {
  button,
  escapeDialog,
  expect,
  expectAccessible,
  fact,
  rowsOf,
  sendLogs,
  test,
  visit,
} from './fixtures';

const scans = (...hosts) =>
  hosts.map((host) => ({ message: 'scan', tool: 'nmap', 'host.name': host }));

test('alerts are assigned, judged, closed together and tuned away', async ({ page, app }) => {
  const { id: ruleId } = await app.call(routes.createRule, {
    body: {
      name: 'Scanner Run',
      author: 'Network team',
      runbook: 'Ask who ran it.',
      falsePositives: ['Unknown', 'The weekly audit'],
      tags: ['attack.t1046'],
      groupBy: ['host.name'],
      requiredPatterns: [{ fieldName: 'tool', operation: 'equals', value: 'nmap' }],
      detectionLogic: { operator: 'OR' },
    },
  });
  const hosts = async (query = {}) =>
    (await app.call(routes.listAlerts, { query: { ruleId, ...query } })).alerts
      .map(({ group }) => group['host.name'])
      .sort();
  await sendLogs(app, 'edr', scans('audit-1', 'desk-1', 'desk-2'));
  await expect.poll(hosts).toHaveLength(3);
  await visit(page, app, `/log-ingestion?tab=correlation&ruleId=${ruleId}`);
  const rows = rowsOf(page, 'Alerts');

  await test.step('one alert', async () => {
    const opener = button(page, 'Details of Scanner Run audit-1');
    await opener.click();
    const dialog = page.getByRole('dialog', { name: 'Scanner Run' });
    await expect(dialog).toContainText(
      /Network team.*T1046.*Values That Matched.*toolnmap.*Ask who/,
    );
    await expect(dialog).toContainText('Known False PositivesThe weekly audit');
    await expectAccessible(page);
    await button(page, 'Assign to me').click();
    await expect(fact(dialog, 'Assigned to')).toHaveText(app.administrator.email);

    await button(page, 'Never alert on this again').click();
    await button(page, 'Create Exception').click();
    await expect(page.getByText('A reason is required')).toBeVisible();
    await page.getByLabel('Reason').fill('Our own scanner');
    await button(page, 'Create Exception').click();
    await expect(page.getByLabel('Reason')).toBeHidden();
    await expect(dialog).toContainText('Dismissed');
    await escapeDialog(page);
    await expect(opener).toBeFocused();
  });

  await test.step('many alerts', async () => {
    await page.getByLabel('Status', { exact: true }).selectOption('new');
    await expect(rows).toHaveCount(2);
    await rows.first().locator('label').click();
    await button(page, 'Select all 2').click();
    await expect(page.getByText('2 selected')).toBeVisible();
    await page.getByLabel('Set verdict').selectOption('false-positive');
    await button(page, 'Assign').click();
    await page.getByRole('combobox', { name: 'Name or email' }).fill('Night shift');
    await page.getByRole('option', { name: 'Assign to Night shift' }).click();
    await expect(rows).toHaveText(Array(2).fill(/False positiveNight shift/));
    await button(page, 'Mark as Resolved').click();
    await expect(page.getByText('No alerts found')).toBeVisible();
  });

  await test.step('the exception holds, and a silent rule is kept apart', async () => {
    await page.goto(`/log-ingestion?tab=correlation&section=rules&rule=${ruleId}`);
    const dialog = page.getByRole('dialog');
    await expect(fact(dialog, 'Health')).toContainText('100% false positives');
    await dialog.getByText('Silent mode').click();
    await expect(dialog.getByLabel('Silent mode')).toBeChecked();
    await dialog.getByRole('tab', { name: 'Exceptions' }).click();
    await expect(rowsOf(page, 'Exceptions')).toHaveText([/audit-1.*nmap.*Our own scanner/]);

    await sendLogs(app, 'edr', scans('audit-1', 'desk-3'));
    await expect.poll(() => hosts({ silent: true })).toEqual(['desk-3']);
    await page.goto(`/log-ingestion?tab=correlation&ruleId=${ruleId}&view=silent`);
    await expect(rows).toHaveText([/desk-3/]);
  });

  await test.step('analytics and the engine', async () => {
    await page.getByRole('tab', { name: 'Analytics' }).click();
    await expect(page.getByRole('region', { name: 'Alert Distribution' })).toContainText(
      'Scanner3',
    );
    await button(page, 'Reinitialize Engine').click();
    await expect(page.getByText('Correlation engine initialized successfully')).toBeVisible();
  });
});

test('hostile text in a rule or a log stays text, and reads in its true order', async ({
  page,
  app,
}) => {
  const markup = '<img src=x>';
  const { id: ruleId } = await app.call(routes.createRule, {
    body: {
      name: markup,
      runbook: markup,
      falsePositives: [markup],
      references: ['javascript:void 0'],
      groupBy: ['file.name'],
      requiredPatterns: [{ fieldName: 'file.name', operation: 'contains', value: 'fdp' }],
      detectionLogic: { operator: 'OR' },
    },
  });
  await sendLogs(app, 'edr', [{ message: markup, 'file.name': `${markup}\u202efdp.exe` }]);
  await visit(page, app, `/log-ingestion?tab=correlation&ruleId=${ruleId}`);
  await button(page, /^Details of/).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText(`Runbook${markup}Known False Positives${markup}`);
  await page.getByRole('tab', { name: 'Related Logs' }).click();
  await dialog.locator('summary').click();
  await expect(dialog.getByRole('group', { name: 'raw JSON' })).toContainText('<U+202E>fdp.exe');
  await expect(dialog).not.toContainText('\u202e');
  await expect(dialog.locator('img, a[href^=javascript]')).toHaveCount(0);
});
