import { routes } from '@guardianx/contracts';
import {
  createInstance,
  eventually,
  MailServer,
  newCredentials,
  startOpenIdProvider,
  startStandIn,
  totpCode,
} from '@guardianx/testing';
import { randomBytes } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

let app, mail, provider, vendor;

/** Pairs of a description and a value. */
const secrets = [];
function secret(what, value = randomBytes(16).toString('hex')) {
  expect([what, value.length > 7]).toEqual([what, true]);
  secrets.push([what, value]);
  return value;
}

beforeAll(async () => {
  mail = await MailServer.start();
  vendor = await startStandIn((_call, response) => void response.writeHead(500).end());
  app = await createInstance();
  provider = await startOpenIdProvider(app.url);
  app.options.env = {
    ...mail.env,
    ...provider.env,
    GUARDIANX_SECRET: secret("the instance's secret"),
    GUARDIANX_SMS_URL: `${vendor.url}/?key=${secret("a key in the SMS gateway's URL")}`,
    GUARDIANX_SMS_AUTHORIZATION: `Bearer ${secret("the SMS gateway's token")}`,
    GUARDIANX_OUTBOUND_ALLOW: '127.0.0.1',
  };
  secret("the provider's client secret", provider.env.GUARDIANX_OIDC_CLIENT_SECRET);
  secret("the administrator's password", app.administrator.password);
  await app.start();
});
afterAll(async () => {
  await app?.dispose();
  await mail?.close();
  provider?.close();
  vendor?.close();
});

const linkToken = async (email, path) => secret(path, (await mail.next(email, path)).token);
const cookieOf = (response) => response.headers.getSetCookie()[0].split(';')[0];

function keep(session) {
  secret('a refresh token', session.refresh_token);
  return app.as(secret('an access token', session.access_token));
}

async function signUpAndReset() {
  const { email, password } = newCredentials();
  const names = { firstName: 'Test', lastName: 'User' };
  secret('a first password', password);
  // A mail that has to be sent again is logged.
  mail.refusals.push(451);
  await app.anonymous.call(routes.signUp, {
    body: { ...names, email, password, acceptTerms: true },
  });
  const confirming = { body: { token: await linkToken(email, '/auth/confirm') } };
  await app.anonymous.call(routes.confirmEmail, confirming);
  await app.anonymous.request(routes.confirmEmail, confirming);
  const [{ id }] = (await app.call(routes.listUsers, { query: { email } })).users;
  await app.call(routes.setUserRole, { params: { id }, body: { role: 'viewer' } });

  await app.anonymous.call(routes.forgotPassword, { body: { email } });
  const reset = {
    token: await linkToken(email, '/auth/reset'),
    password: secret('a new password'),
  };
  await app.anonymous.call(routes.resetPassword, { body: reset });
  await app.anonymous.request(routes.resetPassword, { body: reset });

  const invited = newCredentials().email;
  await app.call(routes.inviteUser, { body: { email: invited, role: 'viewer' } });
  const token = await linkToken(invited, '/auth/invitation');
  await fetch(`${app.url}/auth/invitation?token=${token}`);
  await app.anonymous.call(routes.acceptInvitation, {
    body: { ...names, token, password: secret("an invited user's password") },
  });
  return { email, password: reset.password };
}

async function useSessions(credentials) {
  const login = (body) => app.anonymous.request(routes.login, { body });
  await login({ ...credentials, password: secret('a wrong password') });
  await login({ email: secret('a password typed as the address'), password: 'x' });
  await fetch(app.url + routes.login.path, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: `{"password": ${secret('a password in broken JSON')}`,
  });
  const cookie = cookieOf(await login({ ...credentials, useCookie: true }));
  secret('a cookie', cookie.split('=')[1]);
  const refreshed = await app.anonymous.request(routes.refresh, { body: {}, headers: { cookie } });
  secret('a renewed cookie', cookieOf(refreshed).split('=')[1]);
  await app.anonymous.call(routes.logout, { body: {}, headers: { cookie: cookieOf(refreshed) } });

  const user = keep(await app.anonymous.call(routes.login, { body: credentials }));
  await user.request(routes.listUsers);
  await user.request(routes.changePassword, {
    body: {
      currentPassword: secret('a wrong current password'),
      password: secret('an unused one'),
    },
  });
  return user;
}

async function useFactors(user, credentials) {
  const phone = await user.call(routes.enrolFactor, {
    body: { factor_type: 'phone', phone: '+15555550100' },
  });
  const texted = await user.request(routes.challengeFactor, { params: { id: phone.id }, body: {} });
  expect(texted.status).toBe(502);

  const { id, totp } = await user.call(routes.enrolFactor, { body: { factor_type: 'totp' } });
  const { recovery_codes } = await user.call(routes.verifyFactor, {
    params: { id },
    body: { code: totpCode(secret('a TOTP key', totp.secret)) },
  });
  for (const code of recovery_codes) secret('a recovery code', code);
  const { mfa } = await (await app.anonymous.request(routes.login, { body: credentials })).json();
  const mfa_token = secret("a second step's token", mfa.token);
  await app.anonymous.request(routes.verifySignIn, {
    body: { mfa_token, code: secret('a wrong code') },
  });
  keep(
    await app.anonymous.call(routes.verifySignIn, { body: { mfa_token, code: recovery_codes[0] } }),
  );
}

async function failToSignOn() {
  const begun = await fetch(`${app.url}${routes.authorize.path}?provider=oidc`, {
    redirect: 'manual',
  });
  const query = new URLSearchParams({
    code: secret("a provider's code"),
    state: secret('a state', new URL(begun.headers.get('location')).searchParams.get('state')),
    iss: provider.env.GUARDIANX_OIDC_ISSUER,
  });
  const cookie = cookieOf(begun);
  secret("a sign-on's cookie", cookie.split('=')[1]);
  await fetch(`${app.url}${routes.finishAuthorizing.path}?${query}`, {
    redirect: 'manual',
    headers: { cookie },
  });
}

async function useKeys() {
  secret("the administrator's token", await app.token());
  const { id, token } = await app.call(routes.createApiKey, { body: { name: 'sender' } });
  const sender = app.as(secret('an API key', token));
  await sender.call(routes.ingest, { body: { logs: ['one'] } });
  await sender.request(routes.listUsers);
  await app.call(routes.exportEvents, { query: { q: `"${token}"`, format: 'csv' } });
  await app.request(routes.revokeApiKey, { params: { id: token } });
  await app.call(routes.revokeApiKey, { params: { id } });
  await sender.request(routes.listRules);
  await app.as(secret('a bad Authorization header')).request(routes.listRules);
  await app.call(routes.createSource, {
    body: {
      type: 'siem-generic',
      name: 'vendor',
      url: `${vendor.url}/${secret("a source's path")}?key={token}`,
      authToken: secret("a source's token"),
    },
  });
}

it('lets no secret reach a log, the audit trail or an event', async () => {
  const credentials = await signUpAndReset();
  await useFactors(await useSessions(credentials), credentials);
  await failToSignOn();
  await useKeys();

  const written = await eventually(async () => {
    const trail = await (await app.request(routes.exportAuditLogs)).text();
    for (const type of ['mfa_failed', '"method":"oidc"', 'api_key_revoked', 'source_created'])
      expect(trail).toContain(type);
    const events = JSON.stringify(await app.call(routes.listEvents));
    expect(events).toContain('"event.reason":"refused"');
    return { trail, events };
  });
  await app.stop();
  written.console = app.run.stdout + app.run.stderr;
  const folder = join(app.dataDir, 'logs');
  for (const name of await readdir(folder))
    written[name] = await readFile(join(folder, name), 'utf8');
  for (const warning of ['did not reach', 'took no text', 'Sign-on'])
    expect(written['api.log']).toContain(warning);

  const leaks = Object.entries(written).flatMap(([place, text]) =>
    secrets.filter(([, value]) => text.includes(value)).map(([what]) => `${what} in ${place}`),
  );
  expect(leaks).toEqual([]);
});
