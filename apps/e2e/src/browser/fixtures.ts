import { AxeBuilder } from '@axe-core/playwright';
import { routes } from '@guardianx/contracts';
import {
  createInstance,
  startRelay,
  type Client,
  type Instance,
  type InstanceOptions,
  type Relay,
  type TestUser,
} from '@guardianx/testing';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { createDeployment } from '../deploy/cluster/deployment';

interface TestFixtures {
  /** The errors that a test provokes. Any other error in the console fails it. */
  allowErrors: (pattern: RegExp) => void;
}

export interface WorkerOptions {
  /** Run the chart's pods in place of `guardianx up`. */
  deployed: boolean;
}

interface WorkerFixtures extends WorkerOptions {
  createApp: (options?: InstanceOptions) => Promise<Instance>;
  /** A file that sets this gets an installation of its own. */
  installation: InstanceOptions;
  /** Takes every outside call, unless the installation is allowed to call loopback itself. */
  relay: Relay;
  app: Instance;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  deployed: [false, { option: true, scope: 'worker' }],
  createApp: [
    ({ deployed }, use) => use(deployed ? createDeployment : createInstance),
    { scope: 'worker' },
  ],
  installation: [{}, { option: true, scope: 'worker' }],
  relay: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures' names from it.
    async ({}, use) => {
      const relay = await startRelay();
      await use(relay);
      relay.close();
    },
    { scope: 'worker' },
  ],
  app: [
    async ({ createApp, installation, relay }, use) => {
      const { env } = installation;
      const relayed = env?.GUARDIANX_OUTBOUND_ALLOW ? env : { ...relay.env, ...env };
      const app = await createApp({ ...installation, env: relayed });
      try {
        await app.start();
        await use(app);
      } finally {
        await app.dispose();
      }
    },
    { scope: 'worker', timeout: 600_000 },
  ],
  baseURL: ({ app }, use) => use(app.url),
  allowErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      const violations: string[] = [];
      // The page asks who is signed in every few seconds, and so may ask just as a session ends.
      const allowed = [/401.*\/api\/auth\/user$/];
      // So may any call that is under way when the user logs out.
      let loggedOut = false;
      context.on('request', (request) => {
        if (request.url().endsWith(routes.logout.path)) loggedOut = true;
        if (request.url().endsWith(routes.login.path)) loggedOut = false;
      });
      context.on('weberror', (error) => errors.push(String(error.error())));
      context.on('console', (message) => {
        if (loggedOut && message.text().includes('401 (Unauthorized)')) return;
        if (message.type() === 'error') errors.push(`${message.text()} ${message.location().url}`);
      });
      // A violation that a script catches, such as a probe for eval, is not logged otherwise.
      context.on('console', (message) => {
        if (message.text().startsWith('Policy violation')) violations.push(message.text());
      });
      await context.addInitScript(() => {
        addEventListener(
          'securitypolicyviolation',
          ({ violatedDirective, blockedURI, sourceFile }) =>
            console.warn(`Policy violation: ${violatedDirective} ${blockedURI} in ${sourceFile}`),
        );
      });
      await use((pattern) => allowed.push(pattern));
      expect(violations, 'no test may allow these').toEqual([]);
      expect(errors.filter((error) => !allowed.some((pattern) => pattern.test(error)))).toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };

export async function submitSignIn(page: Page, { email, password }: Instance['administrator']) {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

/** Opens a page as a user, or as an instance's administrator. */
export async function visit(page: Page, who: Instance | TestUser, url: string) {
  await page.goto(url);
  await submitSignIn(page, 'credentials' in who ? who.credentials : who.administrator);
  await expect(page.getByRole('banner')).toBeVisible();
}

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });

export const rowsOf = (page: Page, table: string) =>
  page.getByRole('table', { name: table }).locator('tbody').getByRole('row');

export const stat = (page: Page, name: string) =>
  page.getByRole('region', { name }).locator('.stat-value');

/** The value beside a name, in a list of facts. */
export const fact = (within: Locator, name: string) =>
  within.locator('dt').getByText(name, { exact: true }).locator('+ dd');

export const toasts = (page: Page) => page.locator('.bp6-toast');

/** Toasts have this role too, and the one that greets a user may still be there. */
export const problemNotice = (page: Page) => page.locator('[role=alert]:not(.bp6-toast *)');

/** A dialog takes the focus a frame after it appears, and hears no key until then. */
export async function escapeDialog(page: Page): Promise<void> {
  await expect(page.locator('.bp6-overlay:focus-within')).toBeAttached();
  await page.keyboard.press('Escape');
}

export const sendLogs = (client: Client, source: string, logs: unknown[]) =>
  client.call(routes.ingest, { body: { source, logs } });

/** Failed SSH passwords from one address, two seconds apart, ending about now. */
export function failedPasswords(address: string, count: number): string[] {
  const start = Date.now() - count * 2000;
  return Array.from({ length: count }, (_, index) => {
    const time = new Date(start + index * 2000).toISOString();
    const message = `Failed password for root from ${address} port ${40_000 + index} ssh2`;
    return `<38>1 ${time} bastion sshd 811 - - ${message}`;
  });
}

/** Fails on what axe finds in the topmost dialog or, with none open, in the page. */
export async function expectAccessible(page: Page, part = 'main'): Promise<void> {
  // Contrast cannot be judged while something fades in.
  await page.evaluate(() =>
    Promise.allSettled(
      document
        .getAnimations()
        .filter((animation) => animation instanceof CSSTransition)
        .map(({ finished }) => finished),
    ),
  );
  const inDialog = (await page.locator('.bp6-dialog').count()) > 0;
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .include(inDialog ? '.bp6-dialog' : part)
    .withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'])
    .analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual(
    [],
  );
}
