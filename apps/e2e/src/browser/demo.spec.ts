import { routes } from '@guardianx/contracts';
import { button, expect, rowsOf, sendLogs, test, visit } from './fixtures';

// The offer of the demo needs an installation that has stored nothing.
test.use({ installation: { args: [] } });

test('the demo is labelled, and its removal spares real events', async ({ page, app }) => {
  await visit(page, app, '/dashboard');
  await button(page, 'Start the demo').click();
  const banner = page.getByRole('region', { name: 'Demo' });
  const alerts = page.getByRole('region', { name: 'New alerts' });
  await expect(banner).toContainText('The demo is running.');
  // Eight days of habits are played before the dashboard's last 24 hours.
  const rows = rowsOf(page, 'Security events');
  await expect(rows).toHaveText(Array(5).fill(/Demo/), { timeout: 60_000 });
  await expect(page.getByRole('region', { name: 'Source health' })).toContainText('Demo');
  await expect(alerts).toContainText('Demo', { timeout: 60_000 });
  const activity = page.getByRole('region', { name: 'Activity' });
  await expect(activity).toContainText('demo data has no trend');
  await expect(activity).not.toContainText(/(Up|Down) .*from/);
  const incidents = async () => (await app.call(routes.listIncidents, { query: {} })).total;
  await expect.poll(incidents).toBeGreaterThan(0);

  await page.getByRole('link', { name: 'Cyber Security' }).click();
  for (const name of ['Authentication', 'Network', 'Endpoint', 'Cloud']) {
    await page.getByRole('tab', { name }).click();
    await expect(page.getByText(`Raised by ${name.toLowerCase()} events`)).toBeVisible();
    const culprits = page.getByRole('region', { name: /^Top (attackers|suspects)/ });
    // The page counts up to one instant, and the day's attacks may still be on their way.
    await expect(async () => {
      await button(page, 'Refresh').click();
      await expect(culprits.getByRole('listitem').first()).toBeVisible({ timeout: 5000 });
    }).toPass({ timeout: 60_000 });
    await expect(page.locator('.figure').first()).toContainText('Demo');
  }
  await page.getByRole('link', { name: 'Dashboard' }).click();

  await button(page, 'Stop demo').click();
  await expect(banner).toContainText('The demo is stopped.');
  for (const [name, rowsAtLink] of [
    ['Approvals', page.locator('.action-card').filter({ hasText: 'Awaiting approval' })],
    ['Building alarms', page.getByRole('row').filter({ hasText: 'Demo' })],
  ] as const) {
    // What the demo sent last may still be on its way, and move a count between the two pages.
    await expect(async () => {
      await page.goto('/dashboard');
      const link = page.getByRole('group', { name, exact: true }).getByRole('link');
      await expect(link).toHaveText(/^[1-9]/);
      const shown = Number(await link.innerText());
      await link.click();
      await expect(page).not.toHaveURL('/dashboard');
      await expect(rowsAtLink).toHaveCount(shown, { timeout: 5000 });
    }).toPass({ timeout: 40_000 });
  }
  await page.getByRole('link', { name: 'Dashboard' }).click();

  await sendLogs(app, 'real', ['A real event']);
  await button(page, 'Remove demo data').click();
  await expect(banner).toBeHidden();
  await expect(rows).toHaveText([/A real event/]);
  await expect(alerts).toContainText('No new alerts');
  await expect(activity.getByRole('group', { name: 'Events', exact: true })).toContainText(
    'Up from 0',
  );
  await expect(page.getByRole('region', { name: 'Get to your first alert' })).toBeVisible();
  expect(await incidents()).toBe(0);
});
