import { routes } from '@guardianx/contracts';
import { DefenderForCloud, SecurityHub } from '@guardianx/testing';
import { button, expect, expectAccessible, fact, rowsOf, stat, test, visit } from './fixtures';

const [hub, defender] = [new SecurityHub(), new DefenderForCloud()];

test('Security Hub is connected, tested, and its findings are explored', async ({
  page,
  app,
  relay,
}) => {
  relay.servers.push(hub);
  const server = {
    Type: 'AwsEc2Instance',
    Id: 'arn:aws:ec2:eu-west-1:111122223333:instance/i-07a',
  };
  const findings = {
    bucket: {},
    mining: {
      Severity: { Label: 'CRITICAL' },
      Title: '<b>A server mines coins</b>',
      Resources: [server],
    },
    patch: { Severity: { Label: 'LOW' }, Title: 'A patch is missing', Resources: [server] },
    mended: { Title: 'Logging was off', Workflow: { Status: 'RESOLVED' } },
  };
  for (const [mark, changes] of Object.entries(findings)) {
    hub.publish(mark, 3600_000);
    hub.changes.set(mark, changes);
  }

  await visit(page, app, '/integrations-settings');
  await page.getByRole('link', { name: 'Connect AWS Security Hub' }).click();
  const dialog = page.getByRole('dialog');
  await button(page, 'Save').click();
  await expect(dialog).toContainText('Region is required');
  await dialog.getByLabel('Region').fill('eu-west-1');
  await dialog.getByLabel('Access key ID').fill('AKIAWRONG');
  await dialog.getByLabel('Secret access key').fill(hub.secret);
  await button(page, 'Test connection').click();
  await expect(dialog.getByRole('listitem')).toContainText(/Authentication failed.*access key ID/);
  await expectAccessible(page);
  await dialog.getByLabel('Access key ID').fill(hub.settings.accessKeyId);
  await button(page, 'Test connection').click();
  await expect(dialog.getByRole('listitem')).toContainText('Works');
  await button(page, 'Save').click();

  await expect(page.getByRole('article')).toContainText('Connected', { timeout: 30_000 });
  const rows = rowsOf(page, 'Findings').filter({ hasNotText: 'Working' });
  await expect(rows).toContainText(['<b>A server mines coins</b>', 'A bucket', 'A patch']);
  await expect(stat(page, 'High')).toHaveText('1');
  await expectAccessible(page);
  await page.getByRole('region', { name: 'Worst resources' }).getByText('instance/i-07a').click();
  await expect(rows).toHaveCount(2);
  await button(page, 'A patch is missing').click();
  const details = page.getByRole('region', { name: 'Finding', exact: true });
  await expect(fact(details, 'Resource')).toHaveText(server.Id);
  await details.getByRole('link', { name: '1 version' }).click();
  await expect(page.getByRole('main')).toContainText('A patch is missing');

  await page.goto('/integrations/aws-security-hub?status=closed');
  await expect(rows).toContainText(['Logging was off']);
  await button(page, 'Edit AWS Security Hub').click();
  await expect(dialog.getByLabel('Region')).toBeDisabled();
  await expect(dialog.getByLabel('Secret access key', { exact: true })).toHaveValue('');
  await dialog.getByLabel('Name').fill('Production');
  await button(page, 'Save').click();
  await button(page, 'Pause Production').click();
  await expect(page.getByRole('article')).toContainText(/Paused.*Not collecting/);
  await button(page, 'Delete Production').click();
  await button(page, 'Delete').click();
  await expect(page.getByText('Not connected yet')).toBeVisible();
});

test('a viewer sees what fails, in its kind, and can change nothing', async ({
  page,
  app,
  relay,
}) => {
  relay.servers.push(defender);
  defender.hasRole = false;
  const account = await app.call(routes.createCloudAccount, { body: defender.settings });
  const url = 'https://logs.example.org/';
  const body = { type: 'siem-generic', name: 'far away', url, polling: true };
  const source = await app.call(routes.createSource, { body });

  await visit(page, await app.userWith('viewer'), '/integrations-settings');
  const row = (name) => rowsOf(page, 'Integrations').filter({ hasText: name });
  await expect(row('Defender')).toContainText(/Failing.*Authentication failed.*Security Reader/);
  await expect(row('far away')).toContainText(/Failing.*Network problem/);
  await expectAccessible(page);
  await row('Defender').getByRole('link').click();
  await expect(page.getByRole('article')).toContainText('Security Reader');
  await expect(page.getByRole('button', { name: /Connect|Edit|Delete/ })).toHaveCount(0);

  await app.call(routes.deleteCloudAccount, { params: { id: account.id } });
  await app.call(routes.deleteSource, { params: { id: source.id } });
});

test("an address's page says where it is", async ({ page, app }) => {
  await visit(page, app, '/entities/address?value=8.8.8.8');
  await expect(page.getByRole('note', { name: 'Place' })).toContainText('United States');
});
