import { routes } from '@guardianx/contracts';
import { eventually } from '@guardianx/testing';
import {
  button,
  escapeDialog,
  expect,
  expectAccessible,
  failedPasswords,
  rowsOf,
  sendLogs,
  test,
  visit,
} from './fixtures';

async function openPalette(page, text) {
  await page.keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('dialog').getByRole('combobox')).toBeFocused();
  await page.keyboard.type(text);
}

test('the palette leads to pages, rules, addresses and searches', async ({ page, app }) => {
  await visit(page, await app.userWith('viewer'), '/profile');
  const options = page.getByRole('dialog').getByRole('option');

  await openPalette(page, 'audit log');
  await expect(options.first()).toHaveText(/^Search events for audit log/);
  await expect(options.filter({ hasText: 'Page' })).toHaveCount(0);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL('/search?q=audit+log');

  await openPalette(page, 'mitre');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL('/mitre-attack');

  await openPalette(page, '2001:db8::9');
  await options.filter({ hasText: 'Address' }).click();
  await expect(page).toHaveURL(/entities\/address/);

  await openPalette(page, 'ssh password guess');
  await options.filter({ hasText: /^SSH Password Guessing Rule$/ }).click();
  await expect(page.getByRole('dialog', { name: 'SSH Password Guessing' })).toBeVisible();
});

test('alerts are triaged with keys alone', async ({ page, app }) => {
  const addresses = ['192.0.2.211', '192.0.2.212', '192.0.2.213'];
  await sendLogs(
    app,
    'keys',
    addresses.flatMap((address) => failedPasswords(address, 5)),
  );
  const query = { search: '192.0.2.21' };
  const listed = async () => (await app.call(routes.listAlerts, { query })).alerts;
  await eventually(async () => expect(await listed()).toHaveLength(3));
  await visit(page, app, '/log-ingestion?tab=correlation&search=192.0.2.21');
  const rows = rowsOf(page, 'Alerts');
  await expect(rows).toHaveText([/New/, /New/, /New/]);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  // With no row chosen, or with no Shift, nothing closes.
  await press('Shift+D', 'j', 'd', 'f');
  await expect(rows.first()).toContainText('NewFalse positive');
  await press('Shift+D', 'i');
  await expect(rows).toHaveText([/Dismissed/, /Investigating/, /New/]);
  await press('k', 'i', 'j', 'x');
  await expect(page.getByText('1 selected')).toBeVisible();
  await press('x', 'Enter');

  await page.getByLabel('Investigation note').pressSequentially('Rtbf');
  await page.getByRole('tab', { name: 'Overview' }).focus();
  await press('m');
  await expect(page.getByText(`Alert assigned to ${app.administrator.email}`)).toBeVisible();
  await press('Shift+R');
  const last = (await listed())[2];
  await expect(page).toHaveURL(new RegExp(`alert=${last.id}`));
  // The address changes first, while the dialog before still has the focus.
  await expect(page.getByRole('dialog')).toContainText(last.group['source.ip']);
  await escapeDialog(page);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(rows).toHaveText([/DismissedFalse positive$/, /Resolved[\w.-]+@/, /New$/]);

  await press('Shift+?');
  await expect(page.getByRole('dialog')).toContainText('Resolve and go on');
});

test("times are shown and entered in the user's zone or in UTC", async ({ page, app }) => {
  await sendLogs(app, 'zoned', [{ timestamp: '2020-02-29T20:00:00Z', message: 'leap day' }]);
  await visit(
    page,
    app,
    '/log-ingestion?source=zoned&from=2020-02-29T19:00:00Z&to=2020-02-29T21:00:00Z',
  );
  const row = rowsOf(page, 'Security events');
  await expect(row).toContainText('2020-03-01 01:30:00');
  await button(page, 'Show in UTC').click();
  await expect(row).toContainText('2020-02-29 20:00:00');

  await page.reload();
  await page.getByTitle('Choose a custom range').click();
  await expect(page.getByText('Times are in UTC.')).toBeVisible();
  await page.getByLabel('From', { exact: true }).fill('2020-02-29T19:59:30');
  await button(page, 'Apply').click();
  await expect(page).toHaveURL(/from=2020-02-29T19%3A59%3A30\.000Z/);

  await openPalette(page, 'show times');
  await page.keyboard.press('Enter');
  await expect(row).toContainText('2020-03-01 01:30:00');
});
