import { routes } from '@guardianx/contracts';
import { createInstance, openDatabase, totpCode } from '@guardianx/testing';
import { BSON } from 'mongodb';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

// Installations hold data like these samples. Never edit one: add a version, and a sample of that.
// `held` is what the users of that database were given.

const env = { GUARDIANX_SECRET: 'a secret that is for this test and no other' };
const credentials = { email: 'admin@example.com', password: 'a password for this test' };

let app;
afterEach(() => app.dispose());

async function startOn(sample) {
  const { held, collections } = BSON.EJSON.parse(readFileSync(join(__dirname, sample), 'utf8'));
  app = await createInstance({ env, administrator: false });
  const { db, close } = await openDatabase(`${app.namespace}-auth`);
  const expiresAt = new Date(Date.now() + 3_600_000);
  for (const [name, documents] of Object.entries(collections)) {
    const unexpired = documents.map((it) => (it.expiresAt ? { ...it, expiresAt } : it));
    await db.collection(name).insertMany(unexpired);
  }
  await close();
  await app.start();
  return held;
}

/** Gives the administrator, by the session that the sample holds. */
async function resume({ refreshToken, apiKey }) {
  const sent = await app.as(apiKey).call(routes.ingest, { body: { logs: ['Still here'] } });
  expect(sent).toMatchObject({ accepted: 1 });
  const session = await app.anonymous.call(routes.refresh, {
    body: { refresh_token: refreshToken },
  });
  expect(session.user).toMatchObject({ email: credentials.email, role: 'admin' });
  return app.as(session.access_token);
}

it('opens version 1, with its password, session and API key', async () => {
  const administrator = await resume(await startOn('version-1.json'));

  await app.anonymous.call(routes.login, { body: credentials });
  expect((await administrator.call(routes.listUsers)).users).toMatchObject([
    { status: 'active', has_password: true, factors: [], identities: [] },
  ]);
  expect((await administrator.call(routes.listOwnSessions)).sessions).toMatchObject([
    { current: false },
    { current: true, method: 'password' },
  ]);
  expect((await administrator.call(routes.listApiKeys)).apiKeys).toMatchObject([
    { name: 'edge', source: 'edge-fw', expiresAt: null },
  ]);
});

it('opens version 2, with its factor, avatar, invitation and policy', async () => {
  const held = await startOn('version-2.json');
  const administrator = await resume(held);

  const { factors, user_metadata } = await administrator.call(routes.getUser);
  for (const answer of [
    { factor_id: factors[0].id, code: totpCode(held.totpKey) },
    { code: held.recoveryCode },
  ]) {
    const { mfa } = await (await app.anonymous.request(routes.login, { body: credentials })).json();
    await app.anonymous.call(routes.verifySignIn, { body: { mfa_token: mfa.token, ...answer } });
  }
  const avatar = await fetch(new URL(user_metadata.avatar_url, app.url));
  expect(await avatar.text()).toMatch(/^GIF89a/);

  const guest = { email: 'guest@example.com', password: credentials.password };
  await app.anonymous.call(routes.acceptInvitation, {
    body: { token: held.invitation, firstName: 'A', lastName: 'Guest', password: guest.password },
  });
  expect((await app.anonymous.call(routes.login, { body: guest })).user.role).toBe('analyst');

  expect(await administrator.call(routes.getSecurityPolicy)).toMatchObject({ allowSignUp: false });
  expect((await administrator.call(routes.listIpRestrictions)).ipRestrictions).toMatchObject([
    { ip: '127.0.0.0/8' },
  ]);
});
