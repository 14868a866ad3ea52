import { routes } from '@guardianx/contracts';
import { newCredentials, totpCode } from '@guardianx/testing';
import {
  button,
  escapeDialog,
  expect,
  expectAccessible,
  fact,
  rowsOf,
  test,
  toasts,
  visit,
} from './fixtures';

// These tests change who gets in, so they share no installation.
test.use({ installation: { env: {} } });

const expectToast = (page, text) => expect(toasts(page).filter({ hasText: text })).toBeVisible();
const choose = (page, role) => page.getByRole('dialog').getByText(role, { exact: true }).click();
const statusOf = async (client, route) => (await client.request(route)).status;

test('a sign-up is confirmed and approved, and its name stays text', async ({ page, app }) => {
  const credentials = newCredentials('newcomer');
  const markup = '<img src=x onerror=alert(1)>';
  const stranger = app.anonymous.from();
  await stranger.call(routes.signUp, {
    body: { ...credentials, firstName: markup, lastName: 'Test', acceptTerms: true },
  });

  await visit(page, app, '/security-management');
  const row = rowsOf(page, 'Users').filter({ hasText: credentials.email });
  await expect(row).toContainText(`${markup} TestPendingUnconfirmed`);
  await button(page, credentials.email).click();
  await button(page, 'Confirm address').click();
  await button(page, 'Confirm').click();
  await expect(fact(page.getByRole('region', { name: 'User', exact: true }), 'Status')).toHaveText(
    'Active',
  );
  await escapeDialog(page);
  await button(page, credentials.email).click();
  await button(page, 'Send reset link').click();
  await expectToast(page, "The reset link is on the operator's console.");
  await expect(button(page, 'Send reset link')).toBeFocused();
  await page.keyboard.press('Escape');

  await expect(page.getByText('1 user waiting for approval')).toBeVisible();
  await button(page, 'Show').click();
  await expect(rowsOf(page, 'Users')).toHaveCount(1);
  await expectAccessible(page);
  await button(page, `Approve ${credentials.email}`).click();
  await choose(page, 'Analyst');
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expectToast(page, 'User role updated successfully');
  await expect(page.getByText('waiting for approval')).toBeHidden();
  expect((await stranger.call(routes.login, { body: credentials })).user.role).toBe('analyst');
});

test('an invitation gives a link that works', async ({ page, app, allowErrors }) => {
  allowErrors(/409/);
  const { email, password } = newCredentials('guest');
  await visit(page, app, '/security-management');
  await button(page, 'Invite user').click();
  await page.getByLabel('Email Address').fill(app.administrator.email);
  await button(page, 'Invite').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(
    'That address has an account already.',
  );
  await page.getByLabel('Email Address').fill(email);
  await button(page, 'Invite').click();
  const link = await page.getByRole('group', { name: 'invitation link' }).innerText();
  await button(page, 'Done').click();
  await expect(rowsOf(page, 'Users').filter({ hasText: email })).toContainText('ViewerInvited');

  const guest = app.anonymous.from();
  const token = link.split('#token=')[1];
  await guest.call(routes.acceptInvitation, {
    body: { token, firstName: 'A', lastName: 'Guest', password },
  });
  expect((await guest.call(routes.login, { body: { email, password } })).user.role).toBe('viewer');
});

test('the last administrator keeps the role', async ({ page, app, allowErrors }) => {
  allowErrors(/409/);
  await visit(page, app, '/security-management');
  await button(page, `Change role of ${app.administrator.email}`).click();
  await choose(page, 'Viewer');
  await expect(page.getByText('This is your own account.')).toBeVisible();
  await button(page, 'Save').click();
  await expectToast(page, /Failed to update user role.*The last administrator cannot be removed/);
});

test("a user's factors are required and removed, and the user is deleted", async ({
  page,
  app,
}) => {
  const user = await app.userWith('analyst');
  const { email } = user.credentials;
  await visit(page, app, `/security-management?q=${email}`);
  await button(page, email).click();
  const secondFactor = fact(
    page.getByRole('region', { name: 'User', exact: true }),
    'Second factor',
  );
  await page.getByText('Require a second factor').click();
  await expectToast(page, 'MFA settings updated successfully');
  await expect(secondFactor).toHaveText('Must set one up');
  await expect.poll(() => statusOf(user, routes.listAlerts)).toBe(403);

  const factor = await user.call(routes.enrolFactor, { body: { factor_type: 'totp' } });
  await user.call(routes.verifyFactor, {
    params: { id: factor.id },
    body: { code: totpCode(factor.totp.secret) },
  });
  await page.reload();
  await button(page, email).click();
  await expect(secondFactor).toHaveText('App');
  await button(page, 'Remove factors').click();
  await button(page, 'Remove').click();
  await expect(secondFactor).toHaveText('Must set one up');

  await button(page, 'Delete user').click();
  await button(page, 'Delete').click();
  await expect(page.getByText('No users found')).toBeVisible();
});

test("a user's session is found and revoked", async ({ page, app }) => {
  const user = await app.userWith('viewer');
  await visit(page, app, '/security-management');
  await button(page, user.credentials.email).click();
  await page.getByRole('link', { name: 'Their sessions' }).click();
  await expect(rowsOf(page, 'Sessions')).toHaveText([new RegExp(user.credentials.email)]);
  await expectAccessible(page);
  await button(page, `Revoke a session of ${user.credentials.email}`).click();
  await button(page, 'Revoke').click();
  await expect(page.getByText('This user is not signed in')).toBeVisible();
  await expect.poll(() => statusOf(user, routes.listAlerts)).toBe(401);
  await button(page, "Show everyone's").click();
  await expect(page.getByText('This session')).toBeVisible();
});

test('a key has the scopes and the expiry that were chosen', async ({ page, app }) => {
  await visit(page, app, '/security-management?tab=keys');
  await button(page, 'Create API key').click();
  await page.getByLabel('Name').fill('Reports');
  await page.getByRole('dialog').getByText('events:write').click();
  await button(page, 'Create').click();
  await expect(page.getByText('Choose at least one scope.')).toBeVisible();
  await page.getByText('alerts:read').click();
  await page.getByLabel('Expires').selectOption('In 30 days');
  await expectAccessible(page);
  await button(page, 'Create').click();
  const key = app.as(await page.getByRole('group', { name: 'token' }).innerText());
  await escapeDialog(page);

  expect(await statusOf(key, routes.listAlerts)).toBe(200);
  expect(await statusOf(key, routes.listRules)).toBe(403);
  const [{ createdAt, expiresAt }] = (await app.call(routes.listApiKeys)).apiKeys;
  expect((Date.parse(expiresAt) - Date.parse(createdAt)) / 86_400_000).toBeCloseTo(30, 1);
});

test('the policy closes sign-up, and a new signing key keeps the page signed in', async ({
  page,
  app,
  allowErrors,
}) => {
  allowErrors(/401/);
  const user = await app.userWith('viewer');
  await visit(page, app, '/security-management?tab=policy');
  await expect(page.getByLabel('Allow sign-up')).toBeChecked();
  await expectAccessible(page);
  await page.getByLabel('Allow sign-up').press('Space');
  await expectToast(page, 'Policy updated');
  expect(await app.call(routes.getSecurityPolicy)).toEqual({
    requireMfa: false,
    allowSignUp: false,
  });

  await button(page, 'Replace key').click();
  await button(page, 'Replace').click();
  await expect.poll(() => statusOf(user, routes.listAlerts)).toBe(401);
  await page.getByRole('tab', { name: 'Sessions' }).click();
  await expect(page.getByText('This session')).toBeVisible();
});

test('on a phone, the tab that a link leads to is in view', async ({ page, app }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await visit(page, app, '/security-management?tab=health');
  await expect(page.getByRole('tab', { name: 'System Health' })).toBeInViewport({ ratio: 0.9 });
});
