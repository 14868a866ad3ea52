import { routes } from '@guardianx/contracts';
import { button, expect, rowsOf, test, visit } from './fixtures';

test('every rule of a filter is silenced and deleted at once, whatever its page', async ({
  page,
  app,
}) => {
  for (let n = 0; n < 25; n++) {
    const requiredPatterns = [{ fieldName: 'message', operation: 'equals', value: 'flock' }];
    const body = { name: `Flock ${n}`, requiredPatterns, detectionLogic: { operator: 'OR' } };
    await app.call(routes.createRule, { body });
  }
  const totalOf = async (query) => (await app.call(routes.listRules, { query })).total;
  const before = await totalOf({});
  await visit(page, app, '/log-ingestion?tab=correlation&section=rules&search=Flock');
  await expect(rowsOf(page, 'Rules')).toHaveCount(20);
  const bar = page.getByRole('group', { name: 'Selected rules' });
  async function selectAll() {
    await page.locator('thead label').click();
    await button(bar, 'Select all 25').click();
    await expect(bar).toContainText('25 selected');
  }

  await selectAll();
  await button(bar, 'Make Silent').click();
  await expect(page.getByText('25 rules updated')).toBeVisible();
  expect(await totalOf({ search: 'Flock', status: 'silent' })).toBe(25);

  await selectAll();
  await button(bar, 'Delete').click();
  await button(page.getByRole('alertdialog', { name: 'Delete 25 rules' }), 'Delete').click();
  await expect(page.getByText('No rules found')).toBeVisible();
  await expect(bar).toBeHidden();
  expect(await totalOf({})).toBe(before - 25);
});
