import { routes } from '@guardianx/contracts';
import { button, expect, fact, rowsOf, test, toasts, visit } from './fixtures';

const testUrl = '/log-ingestion?section=test';
const parsed = (page) => page.getByRole('region', { name: 'Parsed fields' });

test('a composed log keeps its text in every format', async ({ page, app }) => {
  await visit(page, app, testUrl);
  await expect(button(page, 'Submit Test Log')).toBeDisabled();
  await page.getByLabel('Log message').press('Control+Enter');
  await expect(toasts(page).filter({ hasText: 'Log message cannot be empty' })).toBeVisible();

  const message = 'A b c|d suser=root ^sev=1 \\n "quoted" <b>';
  await page.getByLabel('Log message').fill(message);
  await page.getByLabel('Severity').selectOption('High');
  await page.getByLabel('Category').fill('Malware');
  await page.getByLabel('Source').fill('composed');
  for (const format of ['raw', 'syslog', 'leef', 'json', 'cef']) {
    await page.getByLabel('Format', { exact: true }).selectOption(format);
    await expect(fact(parsed(page), 'Format')).toHaveText(format);
    await expect(parsed(page).locator('.event-message')).toHaveText(message);
  }

  await button(page, 'Submit Test Log').click();
  await expect(toasts(page).filter({ hasText: 'Test log submitted successfully' })).toBeVisible();
  await expect(parsed(page).getByText('As stored')).toBeVisible();
  const { logs } = await app.call(routes.listEvents, { query: { source: 'composed' } });
  expect(logs).toMatchObject([
    {
      message,
      severity: 'high',
      category: 'Malware',
      metadata: { isTest: true, format: 'cef', manual: true },
    },
  ]);
  const debug = page.getByRole('region', { name: 'Debug Information' });
  await expect(fact(debug, 'Has integrations')).toHaveText('Yes');
});

test('a pasted record shows its fields, and a failure its reason', async ({
  page,
  app,
  allowErrors,
}) => {
  allowErrors(/503.*security-log-ingestion/);
  await visit(page, app, testUrl);
  await page.getByRole('radio', { name: 'Paste a record' }).click();
  await page
    .getByLabel('Log message')
    .fill(
      '<38>1 2020-03-14T09:00:00Z gate sshd 7 - - Accepted password for mira from 192.0.2.9 port 4022 ssh2',
    );
  await expect(fact(parsed(page), 'source.ip')).toHaveText('192.0.2.9');

  const full = { status: 503, json: { success: false, message: 'Intake is full' } };
  await page.route(`**${routes.ingest.path}`, (route) => route.fulfill(full), { times: 1 });
  await button(page, 'Submit Test Log').click();
  await expect(
    toasts(page).filter({ hasText: 'Failed to submit test log: Intake is full' }),
  ).toBeVisible();
  await expect(page.getByRole('form').getByRole('alert')).toHaveText(/^Error.*Intake is full/);

  await button(page, 'Submit Test Log').click();
  await page.getByRole('link', { name: 'View event' }).click();
  await expect(rowsOf(page, 'Security events')).toHaveText([/2020-03-14 14:30:00.*Accepted/]);
});
