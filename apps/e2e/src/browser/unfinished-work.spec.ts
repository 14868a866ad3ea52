import { routes } from '@guardianx/contracts';
import { button, escapeDialog, expect, rowsOf, sendLogs, test, visit } from './fixtures';

const correlationUrl = '/log-ingestion?tab=correlation';

const ruleFor = (name, value) => ({
  name,
  groupBy: ['host.name'],
  requiredPatterns: [{ fieldName: 'message', operation: 'equals', value }],
  detectionLogic: { operator: 'OR' },
});

test('a note and a reason that are being written outlast a slip', async ({ page, app }) => {
  const { id } = await app.call(routes.createRule, { body: ruleFor('Tripwire', 'tripped') });
  const logs = ['east', 'west'].map((host) => ({ message: 'tripped', 'host.name': host }));
  await sendLogs(app, 'wires', logs);
  await visit(page, app, `${correlationUrl}&ruleId=${id}`);
  const note = page.getByLabel('Investigation note');

  await button(page, 'Details of Tripwire east').click();
  await note.fill('Asked the owner');
  await escapeDialog(page);
  await button(page, 'Details of Tripwire west').click();
  await expect(note).toHaveValue('');
  await escapeDialog(page);
  await button(page, 'Details of Tripwire east').click();
  await page.getByRole('link', { name: 'Search surrounding events' }).click();
  await expect(note).toBeHidden();
  await page.goBack();
  await expect(note).toHaveValue('Asked the owner');
  await button(page, 'Save Note').click();
  await expect(page.getByRole('article')).toContainText('Asked the owner');
  await expect(note).toHaveValue('');

  await button(page, 'Never alert on this again').click();
  const reason = page.getByLabel('Reason');
  await reason.fill('A drill');
  await escapeDialog(page);
  await button(page, 'Keep editing').click();
  await expect(page.getByRole('alertdialog')).toBeHidden();
  await expect(reason).toHaveValue('A drill');
  await reason.press('Escape');
  await button(page, 'Discard').click();
  await expect(reason).toBeHidden();
  await expect(note).toBeVisible();
});

test('an import that is under way keeps its report', async ({ page, app }) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**${routes.importRules.path}*`, (route) =>
    released.then(() => route.continue()),
  );
  await visit(page, app, `${correlationUrl}&section=rules`);
  await button(page, 'Import').click();
  await page
    .locator('input[type=file]:not([webkitdirectory])')
    .setInputFiles({ name: 'cut.yml', mimeType: 'text/yaml', buffer: Buffer.from('title: [') });
  await button(page, 'Import Rules').click();
  const dialog = page.getByRole('dialog', { name: 'Import Rules' });
  await expect(dialog).toContainText('Checking each rule');

  await expect(button(dialog, 'Close')).toBeHidden();
  await dialog.getByText('Checking each rule').click();
  await escapeDialog(page);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['title: Another'], 'another.yml'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  release();
  await expect(page.getByRole('region', { name: 'Refused' })).toContainText('cut.yml, line');
});

test('a rule that a colleague deleted does not stop a change to the others', async ({
  page,
  app,
}) => {
  const [first] = await Promise.all(
    ['A', 'B', 'C'].map((letter) =>
      app.call(routes.createRule, { body: ruleFor(`Spare ${letter}`, 'spare') }),
    ),
  );
  await visit(page, app, `${correlationUrl}&section=rules&search=Spare`);
  await expect(rowsOf(page, 'Rules')).toHaveCount(3);
  await page.locator('thead label').click();
  await app.call(routes.deleteRule, { params: { id: first.id } });
  await button(page, 'Deactivate').click();

  await expect(page.getByText('2 rules updated')).toBeVisible();
  await expect(page.getByText('1 rule skipped')).toBeVisible();
  await expect(rowsOf(page, 'Rules')).toHaveText([/Spare B.*Inactive/, /Spare C.*Inactive/]);
});
