import { routes } from '@guardianx/contracts';
import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { button, expect, rowsOf, test, visit } from './fixtures';

test('a new key sends logs with the line shown, until it is revoked', async ({ page, app }) => {
  await visit(page, app, '/security-management?tab=keys');
  await button(page, 'Create API key').click();
  await button(page, 'Create').click();
  await expect(page.getByText('Key name is required.')).toBeVisible();
  await page.getByLabel('Name').fill('Shipper');
  await page.getByLabel('Bound source').fill("o'brien");
  await button(page, 'Create').click();

  const token = await page.getByRole('group', { name: 'token' }).innerText();
  const command = await page.getByRole('group', { name: 'curl command' }).innerText();
  const { stdout } = await promisify(exec)(`${command} --silent --noproxy '*'`);
  expect(JSON.parse(stdout)).toMatchObject({ accepted: 1 });
  await button(page, 'Done').click();
  await expect(rowsOf(page, 'API keys')).toHaveText([/Shipper.*o'brien.*events:write/]);
  await expect(page.getByText(token)).toBeHidden();

  await button(page, 'Revoke Shipper').click();
  await button(page, 'Revoke').click();
  await expect(page.getByText('No API keys')).toBeVisible();
  const send = () => app.as(token).request(routes.ingest, { body: { logs: ['Too late'] } });
  await expect.poll(async () => (await send()).status).toBe(401);

  await page.goto("/dashboard?source=o'brien");
  await expect(button(page, 'Hello from curl')).toBeVisible();
});
