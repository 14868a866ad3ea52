import { attackBundle } from '@guardianx/testing';
import { readFile } from 'node:fs/promises';
import {
  button,
  escapeDialog,
  expect,
  expectAccessible,
  failedPasswords,
  sendLogs,
  stat,
  test,
  toasts,
  visit,
} from './fixtures';

test('the matrix shows what is watched, drills down, and takes the catalogue', async ({
  page,
  app,
  allowErrors,
}) => {
  await sendLogs(app, 'bastion', failedPasswords('192.0.2.77', 5));
  await visit(page, app, '/mitre-attack');
  const bruteForce = button(page, /^T1110 Brute Force: Data arrives, \d+ rules, [1-9]\d* alerts?$/);
  await expect(async () => {
    await page.reload();
    await expect(bruteForce).toBeVisible({ timeout: 2000 });
  }).toPass();
  await expect(
    button(page, /^T1537 Transfer Data to Cloud Account: Loaded, no data/),
  ).toBeVisible();
  await expect(stat(page, 'Not Covered')).toHaveText('–');
  await expect(button(page, 'Defense Impairment')).toBeInViewport();
  const impact = page.getByRole('heading', { name: 'Impact' });
  await expect(impact).not.toBeInViewport();
  await button(page, 'Impact').click();
  await expect(impact).toBeInViewport();
  await expectAccessible(page);

  await bruteForce.click();
  await button(page, /^T1110.001 Password Guessing/).click();
  await expect(
    page.getByRole('link', { name: 'SSH Password Guessing', exact: true }),
  ).toBeVisible();
  await page.getByRole('link', { name: /source.ip 192.0.2.77/ }).click();
  await page.getByRole('link', { name: 'T1110.001 Password Guessing' }).click();
  await expect(page.getByRole('heading', { name: 'T1110.001 Password Guessing' })).toBeVisible();
  await escapeDialog(page);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Export Navigator layer').click(),
  ]);
  const layer = JSON.parse(await readFile(await download.path(), 'utf8'));
  expect(layer).toMatchObject({
    domain: 'enterprise-attack',
    versions: { attack: '19', layer: '4.5' },
  });
  expect(layer.techniques).toContainEqual(
    expect.objectContaining({ techniqueID: 'T1110', score: 3 }),
  );

  const upload = (content: unknown) =>
    page.locator('input[type=file]').setInputFiles({
      name: 'enterprise-attack.json',
      mimeType: 'application/json',
      buffer: Buffer.from(JSON.stringify(content)),
    });
  allowErrors(/400.*attack\/catalogue/);
  await upload(layer);
  await expect(
    page.getByRole('alert').filter({ hasText: 'it is a Navigator layer' }),
  ).toBeVisible();
  await upload(attackBundle);
  await expect(toasts(page)).toContainText('ATT&CK catalogue loaded');
  await expect(button(page, /^T1106 Native API: No rule/)).toBeVisible();
  await expect(stat(page, 'Not Covered')).toHaveText(/\d/);
});
