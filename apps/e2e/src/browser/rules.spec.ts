import { routes } from '@guardianx/contracts';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  button,
  escapeDialog,
  expect,
  expectAccessible,
  fact,
  problemNotice,
  rowsOf,
  sendLogs,
  test,
  visit,
} from './fixtures';

const rulesUrl = '/log-ingestion?tab=correlation&section=rules';

const sigmaRule = (id, title, selection, rest = '') => `title: ${title}
id: ${id}
logsource: {}
detection:
  selection:
    ${selection}
  condition: selection
${rest}`;

test('a rule is made in the form, backtested, edited and rolled back', async ({
  page,
  app,
  allowErrors,
}) => {
  allowErrors(/409.*\/api\/rules\//);
  await sendLogs(app, 'vault', ['vault door 1 forced', 'vault door 2 forced', 'vault door 3 shut']);
  await visit(page, app, `${rulesUrl}&search=Vault`);
  const form = page.getByRole('dialog', { name: /Correlation Rule/ });

  await test.step('the form says what is wrong', async () => {
    await button(page, 'New Rule').click();
    await expect(form.getByLabel('Time window')).toHaveValue('300');
    await expect(form.getByLabel('Event threshold')).toHaveValue('5');
    await button(page, 'Create Rule').click();
    await expect(form).toContainText('All pattern values must be filled');
    await expect(form.getByLabel('Rule name')).toBeFocused();
    await form.getByLabel('Operation').selectOption('regex');
    await form.getByLabel('Value', { exact: true }).fill('vault (door');
    await expect(form).toContainText(/Rule name is required.*Invalid regex: .*missing closing \)/);
    await expectAccessible(page);
  });

  await test.step('work is not lost by a slip', async () => {
    await escapeDialog(page);
    await button(page, 'Keep editing').click();
    await expect(page.getByRole('alertdialog')).toBeHidden();
    await page.evaluate(() => history.back());
    await button(page, 'Keep editing').click();
    await expect(page.getByRole('alertdialog')).toBeHidden();
  });

  await test.step('a backtest shows the evidence', async () => {
    await form.getByLabel('Rule name').fill('Vault Forced');
    await form.getByLabel('Value', { exact: true }).fill('vault door \\d');
    await button(page, 'And').click();
    await form.getByLabel('Condition 1.2').getByLabel('Value').fill('forced');
    await form.getByLabel('Event threshold').fill('2');
    for (const tag of ['vault', 'vault']) {
      await form.getByLabel('Tags').fill(tag);
      await form.getByLabel('Tags').press('Enter');
    }
    await expect
      .poll(async () => (await app.call(routes.listEvents, { query: { source: 'vault' } })).total)
      .toBe(3);
    await button(page, 'Backtest').click();
    const backtest = page.getByRole('dialog', { name: 'Backtest' });
    await expect(backtest).toContainText('1 alert would have fired');
    await backtest.getByText('Vault Forced').click();
    await expect(backtest.locator('.related-logs')).toContainText('vault door 2 forced');
    await button(backtest, 'Close').click();
    await button(page, 'Create Rule').click();
    await expect(page.getByText('Correlation rule created successfully')).toBeVisible();
  });

  const [made] = (await app.call(routes.listRules, { query: { search: 'Vault' } })).rules;
  expect(made).toMatchObject({
    tags: ['vault'],
    requiredPatterns: [{ and: [{ value: 'forced' }] }],
  });
  const params = { id: made.id };

  await test.step('an edit keeps what the form does not show, and minds a colleague', async () => {
    const hidden = {
      author: 'Facilities',
      references: ['https://example.com/a', 'javascript:void 0'],
    };
    await app.call(routes.replaceRule, { params, body: { ...made, ...hidden } });
    await button(page, 'Edit Vault Forced').click();
    await form.getByLabel('Event threshold').fill('9');
    await app.call(routes.replaceRule, { params, body: { ...made, ...hidden, severity: 'low' } });
    await button(page, 'Save Rule').click();
    await button(page, 'Save over it').click();
    await expect(form).toBeHidden();
    expect(await app.call(routes.getRule, { params })).toMatchObject({
      ...hidden,
      detectionLogic: { threshold: 9 },
    });
  });

  await test.step('a version is compared and restored', async () => {
    await button(page, 'Vault Forced').click();
    await expect(page.getByRole('dialog').getByRole('link')).toHaveText(['https://example.com/a']);
    await page.getByRole('tab', { name: 'Versions' }).click();
    await expect(page.getByRole('insertion').last()).toContainText('threshold: 9');
    await expectAccessible(page);
    await button(page, 'Roll back to version 3').click();
    await button(page, 'Roll back').click();
    await expect(page.getByRole('deletion').last()).toContainText('threshold: 9');
    expect(await app.call(routes.getRule, { params })).toMatchObject({
      severity: 'low',
      version: 5,
    });
    await button(page, 'Edit YAML').click();
    await expect(page.getByText('A native rule does not keep its comments.')).toBeVisible();
  });
});

test('the YAML editor checks as one types, and overwrites nothing unasked', async ({
  page,
  app,
}) => {
  await visit(page, app, `${rulesUrl}&add=1&yaml=1`);
  const editor = page.getByRole('textbox', { name: 'Rule as YAML' });
  const check = page.getByRole('region', { name: 'Check' });
  const type = async (text) => {
    await editor.press('ControlOrMeta+a');
    await page.keyboard.insertText(text);
  };

  await expect(check).toContainText('1 rule · No problems');
  await button(page, 'Sigma correlation').click();
  await expect(check).toContainText('2 rules · No problems');
  await button(page, 'Native rule with tests').click();
  await expect(check).toContainText('2 of 2 tests passed');

  await type(sigmaRule('typed', 'Typed', 'message|sounds: odd'));
  await expect(check).toContainText(/Line \d+: .*sounds/);
  await expect(page.locator('.cm-lint-marker-error')).toHaveCount(1);
  await expectAccessible(page);
  await editor.press('Escape');
  await page.keyboard.press('Tab');
  await expect(check).toBeFocused();

  const theirs = await app.call(routes.createRule, {
    body: {
      id: 'typed',
      name: 'Theirs',
      requiredPatterns: [{ fieldName: 'message', operation: 'equals', value: 'theirs' }],
      detectionLogic: { operator: 'OR' },
    },
  });
  await type(sigmaRule(theirs.id, 'Typed', 'message: typed by hand'));
  await button(page, 'Create Rule').click();
  await expect(problemNotice(page)).toContainText('A rule with the id typed exists');
  await page.getByText('Replace the stored rule').click();
  await button(page, 'Create Rule').click();
  await expect(editor).toBeHidden();

  await page.goto(`${rulesUrl}&rule=typed`);
  await button(page, 'Edit YAML').click();
  await editor.press('ControlOrMeta+End');
  await page.keyboard.insertText('level: high # agreed\n');
  await button(page, 'Save Rule').click();
  await expect(
    fact(page.getByRole('dialog', { name: 'Typed', exact: true }), 'Severity'),
  ).toHaveText('High');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Export').click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('level: high # agreed');
});

test('a folder is imported in one request, and a missing list is offered', async ({ page, app }, {
  outputDir,
}) => {
  const files = {
    'a/burst.yml': `title: Imported Burst
correlation: { type: event_count, rules: [part], timespan: 1m, condition: { gte: 3 } }`,
    'b/part.yml': sigmaRule('part', 'Imported Part', 'message: a part', 'author: Night shift'),
    'b/listed.yml': sigmaRule('listed', 'Imported Listed', "host.name|expand: '%vaults%'"),
    'b/broken.yml': 'title: Imported Broken\ndetection: [',
    'README.md': '# Rules',
  };
  const folder = join(outputDir, 'pack');
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));

  await visit(page, app, `${rulesUrl}&search=Imported`);
  await button(page, 'Import').click();
  await page.locator('input[webkitdirectory]').setInputFiles(folder);
  await page.getByText(/^Silent: /).click();
  await button(page, 'Import Rules').click();
  await expect(page.getByText('3 created, 0 updated, 0 unchanged, 1 refused')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Refused' })).toContainText(
    'pack/b/broken.yml, line',
  );
  await expect(page.getByRole('region', { name: 'Blocked' })).toContainText(/Listed: .*vaults/);
  expect(requests.filter((url) => url.includes(routes.importRules.path))).toHaveLength(1);
  await button(page, 'Done').click();
  await expect(rowsOf(page, 'Rules')).toHaveText([
    /Burst.*Sigma correlation.*ActiveSilent/,
    /Listed.*vaults.*Blocked/,
    /Part.*By Night shift.*Silent/,
  ]);

  await page.locator('thead label').click();
  await rowsOf(page, 'Rules').last().locator('label').first().click();
  await expectAccessible(page);
  await button(page, 'Activate').click();
  await expect(page.getByText('2 rules updated')).toBeVisible();
  await expect(rowsOf(page, 'Rules').filter({ hasText: 'Silent' })).toHaveText([/Imported Part/]);

  await page.getByRole('tab', { name: 'Named Lists' }).click();
  await button(page, 'vaults').click();
  await page.getByLabel('Values').fill('vault-1\n vault-2 \n');
  await button(page, 'Save List').click();
  await expect(rowsOf(page, 'Named lists')).toContainText([/vaults2vault-1, vault-2/]);
  expect((await app.call(routes.getRule, { params: { id: 'listed' } })).insight.problem).toBeNull();
});
