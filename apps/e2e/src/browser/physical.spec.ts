import { routes } from '@guardianx/contracts';
import { panelFrame } from '@guardianx/parsers';
import { once } from 'node:events';
import { connect } from 'node:net';
import {
  button,
  expect,
  expectAccessible,
  fact,
  rowsOf,
  sendLogs,
  stat,
  test,
  visit,
} from './fixtures';
import { addBuilding, onPlan, region } from './physical-fixtures';

/** Sends a Contact ID report as a panel does, and gives the receiver's reply. */
async function report(port: number, account: string, sequence: number, data: string) {
  const socket = connect(port, '127.0.0.1');
  const body = `"ADM-CID"000${sequence}L0#${account}[#${account}|${data}]`;
  socket.write(`\n${panelFrame(body)}\r`);
  const [reply] = await once(socket, 'data');
  socket.end();
  return String(reply);
}

// A fire alarm stands above every page, and so would be in the way of the tests that follow.
test.afterEach(async ({ app }) => {
  for (const { id } of (await app.call(routes.listBuildingAlarms)).alarms)
    await app.request(routes.closeBuildingAlarm, { params: { id }, body: {} });
});

test('a smoke alarm shows on the plan, is acknowledged, and gives the muster list', async ({
  page,
  app,
}) => {
  const [port, account] = [await app.sourcePort(), '4417'];
  const building = await addBuilding(app, 'works', account);
  await building.badge('mira');
  await building.badge('tovi');
  await addBuilding(app, 'barn');

  await visit(page, app, '/physical-security-integrations');
  await page.getByRole('link', { name: 'Fire Alarm and Intrusion Panels' }).click();
  await expect(page.getByText('GuardianX is not a certified alarm receiver.')).toBeVisible();
  await button(page, 'Add panel').click();
  await page.getByLabel('Name', { exact: true }).fill('Works panel');
  await page.getByLabel('Port', { exact: true }).fill(String(port));
  await page.getByLabel('Account', { exact: true }).fill(account);
  await button(page, 'Connect').click();
  await expect(fact(page.getByRole('dialog'), 'Port')).toHaveText(String(port));
  await expect(fact(page.getByRole('dialog'), 'Account')).toHaveText(account);

  await page.goto('/physical-security?site=works');
  await expect(stat(page, 'People on site')).toHaveText('2');
  await expect(region(page, 'Occupancy')).toContainText('Mira worksTovi works');
  await expect(region(page, 'Access feed')).toContainText(
    /Tovi works\d\d:\d\d:\d\d CES?TIn at Front door/,
  );
  await expect(onPlan(page, 'Smoke detector: No events yet')).toBeVisible();

  expect(await report(port, account, 1, '1111 01 007')).toContain('"ACK"');
  await expect(onPlan(page, 'Smoke detector: Fire')).toBeVisible();
  await expect(onPlan(page, 'Kitchen: 0 people, Fire')).toBeVisible();
  const banner = region(page, 'Fire alarm');
  await expect(banner).toContainText('Fire alarm at Site works Kitchen');
  await onPlan(page, 'Smoke detector').click();
  await expect(fact(region(page, 'Smoke detector'), 'State')).toHaveText('Fire');
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveCSS('color-scheme', colorScheme);
    await expectAccessible(page);
  }

  const alarm = region(page, 'Active alarms').getByRole('listitem').filter({ hasText: 'Kitchen' });
  await alarm.getByRole('button', { name: /^Acknowledge/ }).click();
  await page.getByLabel('Note').fill('Warden is <on the way>');
  await button(page, 'Acknowledge alarm').click();
  await expect(alarm).toContainText(`by ${app.administrator.email}Warden is <on the way>`);

  // The barn is first in the list, and has no alarm.
  await page.goto('/physical-security');
  await expect(onPlan(page, 'Smoke detector: Fire')).toBeVisible();
  await button(page, 'Show in UTC').click();
  await expect(banner).toContainText(/since \d\d:\d\d:\d\d UTC/);
  await button(page, /^Show in Asia/).click();

  await building.badge('tovi', { direction: 'out' });
  await page.getByRole('link', { name: 'Search', exact: true }).click();
  await banner.getByRole('link', { name: 'Muster list' }).click();
  await expect(rowsOf(page, 'Not badged out')).toHaveText([/Mira works.*Lobby.*CES?T/]);
  await expect(rowsOf(page, 'Badged out since the alarm')).toHaveText([/Tovi works/]);
  await page.getByRole('checkbox', { name: 'Tovi works' }).check();
  await expect(page.getByText('1 of 2 accounted for')).toBeVisible();
  await expectAccessible(page);
  await page.emulateMedia({ media: 'print' });
  await expect(page.getByText('This list is by badge and may be incomplete.')).toBeVisible();
  await expect(page.getByRole('checkbox')).toHaveCount(2);
  await expect(page.getByRole('link').or(page.getByRole('button'))).toHaveCount(0);
  await page.emulateMedia({ media: 'screen' });

  await page.goto('/physical-security/muster');
  await page.getByRole('link', { name: 'Site works', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'Muster list: Site works' })).toBeVisible();

  await page.goto('/people/works-tovi');
  await expect(page.locator('nav [aria-current]')).toHaveText('Physical Security');
  await expect(
    page.getByRole('list', { name: 'Timeline' }).getByText('On the way out'),
  ).toHaveCount(1);

  await page.goto('/physical-security?tab=alarms&site=works');
  await report(port, account, 2, '3111 01 007');
  await expect(rowsOf(page, 'Alarm history').filter({ hasText: 'Kitchen' })).toContainText(
    /Acknowledged.*Cleared/,
  );
  await expect(banner).toBeHidden();

  await page.goto('/physical-security-integrations/fire-alarm');
  await expect(rowsOf(page, 'Security events').filter({ hasText: 'Works panel' })).toHaveCount(2);
  await button(page, 'Disconnect Works panel').click();
  await page.getByText(/^Disconnected sources/).click();
  await button(page, 'Delete Works panel').click();
  await button(page, 'Delete').click();
  await expect(page.getByText('Source deleted')).toBeVisible();
});

test('long and right-to-left names spoil neither the fire banner nor a page', async ({
  page,
  app,
}) => {
  const [port, account, name] = [await app.sourcePort(), '4418', 'W'.repeat(190)];
  await addBuilding(app, 'odd', account);
  const zone = { name: `\u202e${name}`, siteId: 'odd' };
  await app.call(routes.replaceZone, { params: { id: 'odd-Kitchen' }, body: zone });
  await app.call(routes.createPerson, { body: { id: 'odd', name, department: name } });
  await app.call(routes.createSource, {
    body: { type: 'sia-dc09', name: 'Odd panel', port, account },
  });
  await report(port, account, 1, '1111 01 007');

  await visit(page, app, '/people/odd');
  await page.setViewportSize({ width: 390, height: 700 });
  const banner = region(page, 'Fire alarm');
  await expect(banner.getByRole('link', { name: 'Muster list' })).toBeInViewport({ ratio: 1 });
  await expect(banner.locator('bdi').last()).toHaveText(zone.name);
  await expect(page.getByRole('heading', { name })).toBeVisible();
  await expect(page.locator('html')).toHaveJSProperty('scrollWidth', 390);
});

test('a badge and a distant sign-in are one alert, which leads to the person', async ({
  page,
  app,
}) => {
  const building = await addBuilding(app, 'tower');
  const minutesAgo = (minutes: number) => new Date(Date.now() - minutes * 60_000).toISOString();
  await building.badge('mira', { time: minutesAgo(20) });
  await sendLogs(app, 'entra', [
    {
      createdDateTime: minutesAgo(1),
      userPrincipalName: 'tower-mira@example.com',
      ipAddress: '203.0.113.77',
      status: { errorCode: 0 },
      location: { geoCoordinates: { latitude: -23.55, longitude: -46.63 } },
    },
  ]);

  await visit(
    page,
    app,
    '/log-ingestion?tab=correlation&ruleId=physical-badge-then-distant-sign-in&search=tower-mira',
  );
  await expect(rowsOf(page, 'Alerts')).toHaveText([/Badged in here, signed in from far away/]);
  await button(page, /^Details of /).click();
  await page.getByRole('tab', { name: /^Related Logs/ }).click();
  const evidence = page.getByRole('dialog').getByRole('listitem');
  await expect(evidence).toHaveText([/Access granted.*Site tower/, /203\.0\.113\.77/]);
  await evidence.getByRole('link', { name: 'Mira tower' }).first().click();

  await expect(page).toHaveURL(/\/people\/tower-mira/);
  await expect(region(page, 'Where they are')).toContainText('Site tower · Lobby');
  const entries = page.getByRole('list', { name: 'Timeline' }).getByRole('listitem');
  await expect(entries).toHaveText([
    /Alert: Badged in here/,
    /Login.*203\.0\.113\.77/,
    /Door.*Access granted/,
  ]);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'tower-mira@example.com' }).click();
  await page.getByText('This account belongs to').getByRole('link', { name: 'Mira tower' }).click();
  await entries.getByRole('button', { name: /^Access granted/ }).click();
  await fact(region(page, 'Event details'), 'zone.name').getByRole('link').click();
  await expect(onPlan(page, 'Lobby: 1 person')).toHaveAttribute('aria-pressed', 'true');
  await expect(region(page, 'Lobby')).toContainText('Mira tower');
});

test('a viewer sees counts and states, and no people', async ({ page, app }) => {
  const building = await addBuilding(app, 'lodge');
  await building.badge('mira');
  await sendLogs(app, 'doors', [{ type: 'door.forced', door: 'lodge-door' }]);

  await visit(page, await app.userWith('viewer'), '/physical-security?site=lodge');
  await expect(onPlan(page, 'Front door: Door forced')).toBeVisible();
  await onPlan(page, 'Lobby: 1 person').click();
  await expect(fact(region(page, 'Lobby'), 'Occupancy')).toHaveText('1 person');
  await expect(page.getByRole('tab')).toHaveText(['Live', /^Alarms/, 'Sites', 'Zones', 'Devices']);
  await expect(page.getByRole('main')).not.toContainText(/mira|Access feed|Muster list/i);
  await expect(button(page, /^(Acknowledge|Close Door|Edit plan)/)).toHaveCount(0);

  for (const url of ['/people/lodge-mira', '/physical-security/muster?site=lodge']) {
    await page.goto(url);
    await expect(page.getByText('You do not have access to this page')).toBeVisible();
  }
});

test('the live view says when it is out of date', async ({ page, app, allowErrors }) => {
  await addBuilding(app, 'kiosk');
  await visit(page, app, '/physical-security?site=kiosk');
  await expect(region(page, 'Floor plan').getByText('Live', { exact: true })).toBeVisible();

  allowErrors(/\/status/);
  await page.route('**/status', (route) => route.abort());
  await expect(page.getByText('This is out of date.')).toBeVisible();
  await expect(onPlan(page, 'Front door')).toBeVisible();
  await page.unrouteAll();
  await expect(page.getByText('This is out of date.')).toBeHidden();
});
