import { routes } from '@guardianx/contracts';
import { openStream, startInstance } from '@guardianx/testing';

let app;
beforeAll(async () => (app = await startInstance()));
afterAll(() => app.dispose());

it('closes every operation that its OpenAPI document does not mark as public', async () => {
  const { paths } = await app.anonymous.call(routes.getOpenApi);
  const open = [];
  for (const [path, operations] of Object.entries(paths)) {
    for (const [method, { security, operationId }] of Object.entries(operations)) {
      if (security?.length === 0) {
        open.push(operationId);
        continue;
      }
      const response = await fetch(app.url + path.replace(/{\w+}/g, 'x'), {
        method: method.toUpperCase(),
      });
      expect([operationId, response.status]).toEqual([operationId, 401]);
      if (routes[operationId].protocol) continue;
      expect(await response.json()).toEqual({ success: false, message: 'Authentication required' });
    }
  }
  expect(open.sort()).toEqual([
    'acceptInvitation',
    'askAssistant',
    'authorize',
    'challengeSignIn',
    'checkLive',
    'checkReady',
    'checkServing',
    'completeSetup',
    'confirmEmail',
    'finishAuthorizing',
    'forgotPassword',
    'getAvatar',
    'getOpenApi',
    'getSetup',
    'getSignInOptions',
    'getSigningKeys',
    'getSiteContent',
    'hecHealth',
    'hecHealthV1',
    'hecOptions',
    'login',
    'logout',
    'receiveAccessEvents',
    'refresh',
    'resetPassword',
    'sendEnquiry',
    'signUp',
    'verifySignIn',
  ]);
});

it('admits to the stream only a caller who may read', async () => {
  const { token } = await app.call(routes.createApiKey, { body: { name: 'sender' } });
  await expect(openStream(app.url)).rejects.toThrow('Authentication required');
  await expect(openStream(app.url, 'nonsense')).rejects.toThrow('Authentication required');
  await expect(openStream(app.url, token)).rejects.toThrow('needs the permission');
  const { socket } = await openStream(app.url, await app.token());
  expect(socket.connected).toBe(true);
  socket.close();
});

it('serves the web app at any page, under a policy, and real 404s to programs', async () => {
  const page = await fetch(`${app.url}/log-ingestion?tab=correlation`);
  const [html, policy] = [await page.text(), page.headers.get('content-security-policy')];
  expect(html).toContain('<div id="root">');
  expect(policy).toContain("default-src 'self'");
  expect(policy).not.toContain('unsafe-');
  const [, nonce] = /nonce="(.{24})"/.exec(html);
  expect(policy).toContain(`style-src 'self' 'nonce-${nonce}'`);
  expect(await (await fetch(app.url)).text()).not.toContain(nonce);
  for (const path of ['/api/nothing', '/assets/nothing.js']) {
    const response = await fetch(app.url + path);
    expect([response.status, (await response.json()).success]).toEqual([404, false]);
  }
});

it("does not count the web app's own files against an address", async () => {
  const load = async () => (await fetch(`${app.url}/logo.svg`, { method: 'HEAD' })).status;
  for (let round = 0; round < 31; round++) {
    expect(await Promise.all(Array.from({ length: 20 }, load))).toEqual(Array(20).fill(200));
  }
});

it('refuses a malformed URL in the usual shape', async () => {
  const response = await fetch(`${app.url}/api/alerts/%zz`);
  expect([response.status, await response.json()]).toEqual([
    400,
    { success: false, message: expect.any(String) },
  ]);
});

it('allows a signed-in caller 600 requests a minute, and limits password guessing', async () => {
  for (let round = 0; round < 30; round++)
    await Promise.all(Array.from({ length: 20 }, () => app.call(routes.getUser)));

  const guess = () =>
    app.anonymous.request(routes.login, { body: { ...app.administrator, password: 'guess' } });
  const answers = await Promise.all(Array.from({ length: 31 }, guess));
  const refused = answers.find(({ status }) => status === 429);
  expect(await refused.json()).toEqual({
    success: false,
    message: 'Rate limit exceeded. Please try again later.',
  });
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
});
