import { routes } from '@guardianx/contracts';
import { button, expect, failedPasswords, rowsOf, sendLogs, test, toasts, visit } from './fixtures';

test('a storm of alerts makes one toast, and a table that filters', async ({ page, app }) => {
  await visit(page, app, '/log-ingestion?tab=correlation&search=198.51.100.');
  await expect(page.getByText('Stream: Connected')).toBeVisible();
  // On a slow page the whole storm arrives before the first toast is drawn.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  const addresses = Array.from({ length: 25 }, (_, index) => `198.51.100.${100 + index}`);
  await sendLogs(
    app,
    'storm',
    addresses.flatMap((address) => failedPasswords(address, 6)),
  );

  await expect(toasts(page).filter({ hasText: /alerts|Correlation rule/ })).toHaveText([
    /^25 new alerts/,
  ]);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: 1 });
  await expect(page.getByText('1–20 of 25')).toBeVisible();
  await expect(rowsOf(page, 'Security events')).toHaveCount(5);

  await page.getByLabel('Search alerts').fill('198.51.100.117');
  await page.getByLabel('Search alerts').press('Enter');
  await expect(rowsOf(page, 'Alerts')).toHaveCount(1);
  await page.getByLabel('Status', { exact: true }).selectOption('dismissed');
  await expect(page.getByText('No alerts found')).toBeVisible();
  await page.goBack();

  await page.getByRole('button', { name: /^Details of .*\.117/ }).click();
  await page.getByRole('link', { name: 'Search surrounding events' }).click();
  await expect(rowsOf(page, 'Security events')).toHaveText(Array(6).fill(/198\.51\.100\.117/));
});

test('a rule is switched off and deleted, and its alert stays', async ({
  page,
  app,
  allowErrors,
}) => {
  allowErrors(/404.*\/api\/rules\//);
  const { id } = await app.call(routes.createRule, {
    body: {
      name: 'Canary Opened',
      requiredPatterns: [{ fieldName: 'message', operation: 'contains', value: 'canary' }],
      detectionLogic: { operator: 'OR' },
    },
  });
  await visit(page, app, '/log-ingestion?tab=correlation&section=rules&search=canary');
  const rule = rowsOf(page, 'Rules');
  await expect(rule).toHaveText([/Canary Opened.*OR.*1 pattern.*Medium.*Active.*0.*Never/]);
  await sendLogs(app, 'files', ['The canary file was opened']);
  await expect(rule).not.toContainText('Never');

  await rule.locator('label').last().click();
  await expect(rule).toContainText('Inactive');
  expect(await app.call(routes.getRule, { params: { id } })).toMatchObject({ isActive: false });

  await button(page, 'Delete Canary Opened').click();
  await button(page, 'Delete').click();
  await expect(page.getByText('Correlation rule deleted successfully')).toBeVisible();
  await expect(page.getByText('No rules found')).toBeVisible();

  const { alerts } = await app.call(routes.listAlerts, { query: { ruleId: id } });
  await page.goto(`/log-ingestion?tab=correlation&alert=${alerts[0].id}`);
  await page.getByRole('tab', { name: 'Rule Details' }).click();
  await expect(page.getByText('Rule details not available')).toBeVisible();
});
