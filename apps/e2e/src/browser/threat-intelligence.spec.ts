import { routes } from '@guardianx/contracts';
import {
  mispAttribute,
  mispEvent,
  MispFeed,
  Otx,
  otxIndicator,
  otxPulse,
  startRelay,
  usmAlarm,
  UsmAnywhere,
  type Relay,
} from '@guardianx/testing';
import {
  button,
  expect,
  expectAccessible,
  fact,
  rowsOf,
  test as base,
  toasts,
  visit,
} from './fixtures';

const [otx, usm, misp] = [new Otx(), new UsmAnywhere(), new MispFeed()];

const test = base.extend<object, { relay: Relay }>({
  relay: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const relay = await startRelay([otx, usm, misp]);
      await use(relay);
      relay.close();
    },
    { scope: 'worker' },
  ],
  installation: [({ relay }, use) => use({ env: relay.env }), { scope: 'worker' }],
});
test.describe.configure({ mode: 'serial' });

/** A list is fetched again every ten seconds. */
const soon = { timeout: 40_000 };

test('an administrator connects OTX, and reads a pulse', async ({ page, app, allowErrors }) => {
  allowErrors(/409.*threat-feeds\/poll/);
  otx.pulses.push(
    otxPulse('Other campaign', { tags: ['ransomware'] }),
    otxPulse('Bank <b>phishing</b>', {
      description: 'Mail that leads to a copy of the sign-in page.',
      tags: ['phishing', 'finance'],
      targeted_countries: ['Norway'],
      references: ['https://blog.example/bank', 'javascript:alert(1)'],
      indicators: [
        otxIndicator('login.bank.example', 'hostname', { title: 'The copy' }),
        otxIndicator('198.51.100.7', 'IPv4', { is_active: 0 }),
        otxIndicator('CVE-2012-0158', 'CVE'),
      ],
    }),
  );
  await visit(page, app, '/dashboard');
  await page.getByRole('link', { name: 'Threat Intelligence' }).click();
  await expect(page.getByRole('heading', { name: 'AlienVault is not configured' })).toBeVisible();
  await button(page, 'Poll now').click();
  await expect(toasts(page).filter({ hasText: 'AlienVault is not configured' })).toBeVisible();

  await page.getByRole('link', { name: 'Connect AlienVault OTX' }).click();
  await page.getByLabel('API key').fill('wrong');
  await button(page, 'Test connection').click();
  await expect(page.getByRole('list', { name: 'Test results' })).toContainText(
    'refuses the API key',
  );
  await page.getByLabel('API key').fill(otx.secret);
  await button(page, 'Save').click();
  await page.getByRole('link', { name: '2 indicators' }).click(soon);

  await expect(rowsOf(page, 'Pulses')).toHaveCount(2, soon);
  await expectAccessible(page);
  await page.getByLabel('Search pulses').fill('finance');
  await page.keyboard.press('Enter');
  await expect(rowsOf(page, 'Pulses')).toHaveCount(1);
  await button(page, 'Bank <b>phishing</b>').click();
  await page.reload();

  const details = page.getByRole('region', { name: 'Details' });
  await expect(fact(details, 'Targeted countries')).toHaveText('Norway');
  await expect(fact(details, 'References')).toContainText('javascript:alert(1)');
  await expect(fact(details, 'References').getByRole('link')).toHaveText([
    'https://blog.example/bank',
  ]);
  await expect(rowsOf(page, 'Indicators')).toContainText([
    /The copy.*Active/,
    /Retired/,
    /Not matched/,
  ]);
});

test('a viewer filters alarms, and follows one to its event and its host', async ({
  page,
  app,
}) => {
  usm.alarms.push(
    usmAlarm('closed-one', { status: 'closed', priority_label: 'low' }),
    usmAlarm('beacon', {
      priority_label: 'high',
      rule_intent: 'System Compromise',
      rule_strategy: 'Malware Infection',
      rule_method: 'Beaconing',
      source_name: 'desk-14',
      source_address: '10.0.0.14',
      destination_name: '203.0.113.9',
    }),
  );
  await usm.connect(app);
  await visit(page, await app.userWith('viewer'), '/threat-intelligence?tab=alarms');
  await expect(rowsOf(page, 'Alarms')).toHaveCount(2, soon);
  await expect(button(page, 'Poll now')).toBeHidden();
  await expectAccessible(page);

  await page.getByLabel('Status').selectOption('In review');
  await expect(page.getByRole('heading', { name: 'No alarms match' })).toBeVisible();
  await button(page, 'Clear filters').click();
  await page.getByLabel('Severity').selectOption('High');
  await expect(rowsOf(page, 'Alarms')).toHaveCount(1);
  await button(page, 'Malware Infection: Beaconing').click();

  const details = page.getByRole('region', { name: 'Details' });
  await expect(fact(details, 'Category')).toHaveText('System Compromise');
  await details.getByRole('link', { name: 'Show its event' }).click();
  await expect(page).toHaveURL(/\/search/);
  await expect(page.getByText('Malware Infection: Beaconing').first()).toBeVisible();
  await page.goBack();
  await details.getByRole('link', { name: 'desk-14' }).click();
  await expect(page).toHaveURL(/\/entities\/host\?value=desk-14/);
});

test('an analyst pastes a list, replaces it with a file, and deletes it', async ({ page, app }) => {
  await visit(page, await app.userWith('analyst'), '/threat-intelligence?tab=lists');
  await button(page, 'Add List').click();
  const dialog = page.getByRole('dialog');
  await dialog
    .getByLabel('Indicators', { exact: true })
    .fill('hxxp://evil[.]example/a\n198.51.100.999\n198.51.100.8');
  await expect(dialog.getByRole('list', { name: 'The first indicators' })).toContainText(
    'http://evil.example/a',
  );
  await expect(dialog.getByRole('list', { name: 'Problems' })).toContainText('Line 2');
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expect(dialog).toContainText('Name is required');
  await dialog.getByLabel('Name').fill('Lures');
  await dialog.getByLabel('Severity').selectOption('High');
  await dialog.getByLabel('Expires').fill('2999-03-14');
  await button(page, 'Save').click();
  await expect(rowsOf(page, 'Lists')).toContainText([/Lures\s*2\s*High\s*2999-03-14 23:59:59/]);

  await button(page, 'Replace Lures').click();
  const buffer = Buffer.from('type;value\r\ndomain;other.example\r\n');
  await dialog
    .locator('[type=file]')
    .setInputFiles({ name: 'new.csv', mimeType: 'text/csv', buffer });
  await expect(dialog).toContainText('From "value"');
  await button(page, 'Save').click();
  await expect(rowsOf(page, 'Lists')).toContainText([/Lures\s*1\s*High\s*2999-03-14/]);
  await button(page, 'Lures').click();
  await expect(rowsOf(page, 'Indicators')).toContainText([/other\.example.*Live/]);
  await page.goBack();

  await button(page, 'Delete Lures').click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('heading', { name: 'No lists' })).toBeVisible();
});

test('feed health shows what a feed holds, and why one fails', async ({ page, app }) => {
  const Attribute = [mispAttribute('domain', 'c2.example'), mispAttribute('md5', 'short')];
  misp.events.push(mispEvent('Loader campaign', { Attribute }));
  await misp.connect(app);
  const body = { kind: 'misp', name: 'Locked feed', url: misp.url } as const;
  await app.call(routes.createFeed, { body });

  await visit(page, app, '/threat-intelligence?tab=health');
  const rows = rowsOf(page, 'Feeds');
  await expect(rows.filter({ hasText: 'Locked feed' })).toContainText(
    'Authentication failed',
    soon,
  );
  await expect(rows.filter({ hasText: '1 record skipped' })).toContainText('Connected', soon);
  await expectAccessible(page);
  await page.getByRole('link', { name: '1 indicator', exact: true }).click();
  await button(page, 'Loader campaign').click();
  await expect(rowsOf(page, 'Indicators')).toContainText([/c2\.example/]);
});
