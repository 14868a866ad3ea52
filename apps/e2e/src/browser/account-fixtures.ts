import { routes } from '@guardianx/contracts';
import {
  behindProxy,
  MailServer,
  newAddress,
  openDatabase,
  startOpenIdProvider,
  startStandIn,
  totpCode,
  type Instance,
  type OpenIdProvider,
  type StandIn,
  type TestUser,
} from '@guardianx/testing';
import type { Page } from '@playwright/test';
import { test as base, button, expect } from './fixtures';

interface Installation {
  app: Instance;
  mail: MailServer;
  provider: OpenIdProvider;
  sms: StandIn;
  /** Moves a user's sign-ins further back than a sensitive action allows. */
  ageSessions: (email: string) => Promise<void>;
}

/** An installation with a mail server, an OpenID provider and an SMS gateway, all on loopback. */
export const test = base.extend<{ address: string }, { world: Installation }>({
  world: [
    async ({ createApp }, use) => {
      const app = await createApp();
      const mail = await MailServer.start();
      const provider = await startOpenIdProvider(app.url);
      const sms = await startStandIn(() => ({}));
      const { db, close } = await openDatabase(`${app.namespace}-auth`);
      const ageSessions = async (email: string) => {
        const { users } = await app.call(routes.listUsers, { query: { email } });
        const createdAt = new Date(Date.now() - 16 * 60_000);
        await db
          .collection('sessions')
          .updateMany({ userId: users[0]?.id }, { $set: { createdAt } });
      };
      app.options.env = {
        ...behindProxy,
        ...mail.env,
        ...provider.env,
        GUARDIANX_SMS_URL: sms.url,
      };
      try {
        await app.start();
        await use({ app, mail, provider, sms, ageSessions });
      } finally {
        await Promise.all([app.dispose(), mail.close(), close()]);
        provider.close();
        sms.close();
      }
    },
    { scope: 'worker', timeout: 600_000 },
  ],
  app: [({ world }, use) => use(world.app), { scope: 'worker' }],
  // Each test has an address of its own, and so its own allowance of sign-ins.
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
  address: ({}, use) => use(newAddress()),
  extraHTTPHeaders: ({ address }, use) => use({ 'x-forwarded-for': address }),
});

export async function logOut(page: Page): Promise<void> {
  await button(page, /^User menu/).click();
  await page.getByRole('menuitem', { name: 'Logout' }).click();
  await expect(page).toHaveURL('/auth');
}

export async function submitCode(page: Page, code: string): Promise<void> {
  await page.getByRole('textbox', { name: 'Code' }).fill(code);
  await button(page, 'Verify').click();
}

/** Answers the question that a destructive button asks. */
export async function confirm(page: Page, action: string): Promise<void> {
  // An earlier one may still be fading out.
  const question = page.locator('.bp6-overlay-open').getByRole('alertdialog');
  await question.getByRole('button', { name: action, exact: true }).click();
}

/** Gives a user an authenticator app, and returns its key. The next code is one step ahead. */
export async function enrolApp(user: TestUser): Promise<string> {
  const { id, totp } = await user.call(routes.enrolFactor, { body: { factor_type: 'totp' } });
  const key = totp?.secret ?? '';
  await user.call(routes.verifyFactor, { params: { id }, body: { code: totpCode(key) } });
  return key;
}

/** The provider's own two forms. */
export async function passProvider(page: Page, login: string): Promise<void> {
  await page.locator('[name=login]').fill(login);
  await page.locator('[name=password]').fill('any');
  await button(page, 'Sign-in').click();
  await button(page, 'Continue').click();
}
