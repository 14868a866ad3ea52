import { routes } from '@guardianx/contracts';
import { guessedPassword } from './break-in';
import {
  button,
  escapeDialog,
  expect,
  expectAccessible,
  fact,
  rowsOf,
  sendLogs,
  test,
  toasts,
  visit,
} from './fixtures';

test('an incident is gathered, worked on, merged, closed and reported', async ({ page, app }) => {
  test.slow();
  const patiently = { timeout: 30_000 };
  const region = (name) => page.getByRole('region', { name, exact: true });
  const tab = (name) => page.getByRole('tab', { name }).click();
  const incidentsOf = async (entity) =>
    (await app.call(routes.listIncidents, { query: { entity } })).incidents;
  await sendLogs(app, 'ledger', guessedPassword('198.18.7.1', 'odile', 'ledger-1'));
  await visit(page, app, '/threat-response?search=198.18.7.1');

  await test.step('several alerts are one incident, which stays current', async () => {
    await expect(rowsOf(page, 'Incidents')).toHaveText(
      [/Critical.*Followed by Success: 198.18.7.1.*3New/],
      patiently,
    );
    await expectAccessible(page);
    await rowsOf(page, 'Incidents').getByRole('link').click();
    await expect(rowsOf(page, 'Findings')).toHaveCount(3);
    await expect(page.getByRole('columnheader', { name: 'First event' })).toBeVisible();
    await expect(region('Involved')).toContainText(
      /198.18.7.1 Acted.*odile Acted.*ledger-1 Reached/,
    );
    const shell = `type=EXECVE msg=audit(${Math.floor(Date.now() / 1000)}.000:7): argc=4 a0="nc" a1="-e" a2="/bin/sh" a3="198.18.7.1"`;
    await sendLogs(app, 'ledger', [
      `<38>1 ${new Date().toISOString()} ledger-1 audisp - - - ${shell}`,
    ]);
    await expect(rowsOf(page, 'Findings')).toHaveCount(4, patiently);
    await expectAccessible(page);
  });
  const incidentUrl = page.url();

  await test.step('on a phone, a link shows its tab although badges push it aside', async () => {
    const phone = await page.context().newPage();
    await phone.setViewportSize({ width: 390, height: 800 });
    await phone.goto('/threat-response?tab=notifications');
    await expect(phone.getByRole('tab', { name: /Incidents.*new/ })).toBeAttached();
    await expect(phone.getByRole('tab', { name: 'Notifications' })).toBeInViewport({ ratio: 0.9 });
    await phone.close();
  });

  await test.step('its graph opens an alert, which links back', async () => {
    await tab('Attack Graph');
    const graph = page.getByRole('figure', { name: /Attack sequence of 4 nodes/ });
    await expect(graph).toBeVisible();
    await graph.getByRole('link', { name: /Reverse shell/ }).click();
    await page
      .getByRole('dialog')
      .getByRole('link', { name: /Part of INC-/ })
      .click();
    await expect(page).toHaveURL(incidentUrl);
  });

  await test.step('it is taken, renamed and annotated', async () => {
    await button(page, 'Start investigating').click();
    await expect(fact(region('Summary'), 'Owner')).toHaveText(app.administrator.email);
    await button(page, 'Rename').click();
    await page.getByLabel('Title').fill('Break-in at the ledger');
    await button(page, 'Save').click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Break-in at the ledger');
    await page.getByLabel('Investigation note').fill('<b>Odile</b> was on leave');
    await button(page, 'Save Note').click();
    await expect(region('Notes').getByRole('listitem')).toContainText('<b>Odile</b> was on leave');
  });

  await test.step('events are pinned from its findings and from search', async () => {
    await tab('Evidence');
    await button(page, 'Pin events of its findings').click();
    await page.getByLabel('Comment').fill('The first guess');
    await button(page, 'Pin').first().click();
    await expect(button(page, 'Pinned')).toBeVisible();
    await expectAccessible(page);
    await escapeDialog(page);

    await page.goto(`/search?q=${encodeURIComponent('user.name:odile event.outcome:success')}`);
    await button(page, 'Event details').click();
    await button(page, 'Pin to an incident').click();
    await page
      .getByRole('combobox', { name: 'Find an open incident' })
      .fill('Break-in at the ledger');
    await page.getByRole('option', { name: /Break-in at the ledger/ }).click();
    await toasts(page).getByRole('button', { name: 'Open' }).click();
    await expect(
      page.getByRole('list', { name: 'Pinned events' }).getByRole('listitem'),
    ).toHaveText([/Failed password.*The first guess/, /Accepted password/]);
  });

  await test.step('risk explains itself', async () => {
    await region('Involved').getByRole('link', { name: 'odile' }).click();
    await expect(region('Risk')).toContainText(
      /75.*\+50.0 SSH Guessing Followed by Success · 50 points.*100% left/,
    );
    await page.goto('/threat-response?tab=risk&kind=user');
    await expect(rowsOf(page, 'Entities by risk').filter({ hasText: 'odile' })).toContainText(
      '75',
      patiently,
    );
    await expectAccessible(page);
  });

  await test.step('another incident is merged into it', async () => {
    await sendLogs(app, 'ledger', guessedPassword('198.18.7.2', 'pavel', 'ledger-2'));
    await expect
      .poll(() => incidentsOf('user:pavel'), patiently)
      .toMatchObject([{ findingCount: 3 }]);
    await page.goto('/threat-response?entity=user:pavel');
    await button(page, 'Shared entities').click();
    await expect(page.getByText('Found in recent events')).toBeVisible();
    await page.getByLabel('Name or network').fill('198.18.99.0/24');
    await button(page, 'Add').click();
    await expect(button(page, 'Remove address:198.18.99.0/24')).toBeEnabled();
    await expectAccessible(page);
    await button(page, 'Close').click();
    await rowsOf(page, 'Incidents').getByRole('link').click();
    await button(page, 'Merge into').click();
    await page
      .getByRole('combobox', { name: 'Find an open incident' })
      .fill('Break-in at the ledger');
    await page.getByRole('option', { name: /Break-in at the ledger/ }).click();
    await button(page, 'Merge').click();
    await expect(page).toHaveURL(incidentUrl);
    await expect(rowsOf(page, 'Findings')).toHaveCount(7);
  });

  await test.step('closing it closes its alerts', async () => {
    await button(page, 'Close incident').click();
    await page.getByRole('dialog').getByLabel('Verdict').selectOption('True positive');
    await expectAccessible(page);
    await page.getByRole('dialog').getByRole('button', { name: 'Close incident' }).click();
    await expect(rowsOf(page, 'Findings').filter({ hasText: 'Resolved' })).toHaveCount(
      7,
      patiently,
    );
    const query = { entity: 'user:odile', verdict: 'true-positive' };
    expect((await app.call(routes.listAlerts, { query })).total).toBe(3);
  });

  await test.step('the report prints by itself', async () => {
    await page.getByRole('link', { name: 'Report', exact: true }).click();
    await expect(page.getByRole('article').first()).toContainText(
      /True positive.*Reverse shell.*The first guess.*was on leave.*Took in INC-/,
    );
    await expectAccessible(page);
    await page.emulateMedia({ media: 'print' });
    await expect(page.getByRole('banner')).toBeHidden();
    await expect(button(page, 'Print')).toBeHidden();
    await page.emulateMedia({ media: 'screen' });
  });

  await test.step('its times are charted', async () => {
    await page.goto('/threat-response?tab=metrics');
    await expect(page.getByRole('img', { name: /Time to resolve by day/ })).toBeVisible();
    await expect(rowsOf(page, 'Response times by severity').first()).toContainText(
      /Critical.*\d (s|min)/,
    );
    await expectAccessible(page);
  });
});
