import { routes } from '@guardianx/contracts';
import { deriveKey, unseal } from '@guardianx/credentials';
import {
  behindProxy,
  eventually,
  openDatabase,
  openStream,
  startInstance,
} from '@guardianx/testing';
import { decodeJwt, decodeProtectedHeader, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { createPrivateKey } from 'node:crypto';

const secret = 'a secret that is for this test and no other';

let app, db, close;
beforeAll(async () => {
  app = await startInstance({ env: { ...behindProxy, GUARDIANX_SECRET: secret } });
  ({ db, close } = await openDatabase(`${app.namespace}-auth`));
});
afterAll(() => Promise.all([close(), app.dispose()]));

const login = (credentials) => app.anonymous.from().call(routes.login, { body: credentials });
const refresh = ({ refresh_token }) =>
  app.anonymous.call(routes.refresh, { body: { refresh_token } });
const as = ({ access_token }) => app.as(access_token);
const idOf = ({ access_token }) => decodeJwt(access_token).sid;

const oneOfEachService = [routes.getUser, routes.listEvents, routes.listAlerts];
const statusesOf = (client) =>
  Promise.all(oneOfEachService.map(async (route) => (await client.request(route)).status));
/** Ten seconds, where the token itself has fifteen minutes left. */
const soon = (check) => eventually(check, 10_000);
const soonAnswers = (client, statuses) =>
  soon(async () => expect(await statusesOf(client)).toEqual(statuses));

describe('a refresh token', () => {
  it('rotates, serves two tabs at once, and ends with the sign-out', async () => {
    const { session: first } = await app.userWith('viewer');
    const [one, other] = await Promise.all([refresh(first), refresh(first)]);
    expect(one.refresh_token).toBe(other.refresh_token);
    expect(one.refresh_token).not.toBe(first.refresh_token);
    await app.anonymous.call(routes.logout, { body: { refresh_token: one.refresh_token } });
    await expect(refresh(one)).rejects.toThrow('401');
    await soonAnswers(as(one), [401, 401, 401]);
  });

  it('ends its session when it is used again later', async () => {
    const { session: first } = await app.userWith('viewer');
    const second = await refresh(first);
    const rotatedAt = new Date(Date.now() - 60_000);
    await db.collection('sessions').updateOne({ _id: idOf(first) }, { $set: { rotatedAt } });
    await expect(refresh(first)).rejects.toThrow('401');
    await expect(refresh(second)).rejects.toThrow('401');
    await soonAnswers(as(second), [401, 401, 401]);
  });

  it('ends its session, and no other, when it is several rotations old', async () => {
    const { session: first, credentials } = await app.userWith('viewer');
    const other = await login(credentials);
    const second = await refresh(first);
    const fourth = await refresh(await refresh(second));
    await expect(refresh(second)).rejects.toThrow('401');
    await expect(refresh(fourth)).rejects.toThrow('401');
    expect(await statusesOf(as(await refresh(other)))).toEqual([200, 200, 200]);
  });

  it.each([
    [{ 'sec-fetch-site': 'same-origin' }, 200],
    [{ 'sec-fetch-site': 'same-site' }, 403],
    [{ 'sec-fetch-site': 'cross-site' }, 403],
    [{ origin: 'http://127.0.0.1:1' }, 403],
    [{ origin: 'null' }, 403],
  ])('in a cookie, sent with %j, is answered %i', async (sender, status) => {
    const body = { ...app.administrator, useCookie: true };
    const signedIn = await app.anonymous.from().request(routes.login, { body });
    const headers = { cookie: signedIn.headers.get('set-cookie').split(';')[0], ...sender };
    for (const route of [routes.refresh, routes.logout])
      expect((await app.anonymous.request(route, { body: {}, headers })).status).toBe(status);
    const planted = await app.anonymous.from().request(routes.login, { body, headers: sender });
    expect([planted.status, planted.headers.has('set-cookie')]).toEqual([status, status === 200]);
  });
});

describe('revoking', () => {
  it('lists sessions, and ends one in every service and socket', async () => {
    const user = await app.userWith('viewer');
    const other = await app.anonymous.from('192.0.2.7').call(routes.login, {
      body: user.credentials,
      headers: { 'user-agent': 'Tablet' },
    });
    const [ending, staying] = await Promise.all(
      [other, user.session].map(({ access_token }) => openStream(app.url, access_token)),
    );
    expect((await user.call(routes.listOwnSessions)).sessions).toMatchObject([
      { id: idOf(other), current: false, ip_address: '192.0.2.7', user_agent: 'Tablet' },
      { id: idOf(user.session), current: true },
    ]);

    await user.call(routes.endOwnSession, { params: { id: idOf(other) } });
    await soonAnswers(as(other), [401, 401, 401]);
    await soon(() => expect(ending.socket.connected).toBe(false));
    await expect(refresh(other)).rejects.toThrow('401');
    expect([staying.socket.connected, await statusesOf(user)]).toEqual([true, [200, 200, 200]]);
    staying.socket.close();
  });

  it("lets only an administrator end another's session", async () => {
    const [user, stranger] = [await app.userWith('viewer'), await app.userWith('analyst')];
    const params = { id: idOf(user.session) };
    expect(await stranger.failure(routes.endOwnSession, { params })).toEqual([
      404,
      'Session not found',
    ]);
    await app.call(routes.endSession, { params });
    await soonAnswers(user, [401, 401, 401]);
  });

  it('gives the tokens and sockets in use a changed role, and nothing once the user is deleted', async () => {
    const user = await app.userWith('analyst');
    const params = { id: user.id };
    const { socket } = await openStream(app.url, user.session.access_token);

    await app.call(routes.setUserRole, { params, body: { role: 'pending' } });
    await soonAnswers(user, [200, 403, 403]);
    await soon(() => expect(socket.connected).toBe(false));
    await app.call(routes.setUserRole, { params, body: { role: 'viewer' } });
    await soonAnswers(user, [200, 200, 200]);
    await app.call(routes.deleteUser, { params });
    await soonAnswers(user, [401, 401, 401]);
    await expect(refresh(user.session)).rejects.toThrow('401');
  });

  it('outlasts a restart', async () => {
    const [ended, live] = [await app.userWith('viewer'), await app.userWith('viewer')];
    await app.call(routes.endUserSessions, { params: { id: ended.id } });
    await app.restart();
    expect(await statusesOf(ended)).toEqual([401, 401, 401]);
    expect(await statusesOf(live)).toEqual([200, 200, 200]);
  });
});

it('refuses tokens that are expired, unsigned, altered or signed by another key', async () => {
  const real = await app.token();
  const [claims, header] = [decodeJwt(real), decodeProtectedHeader(real)];
  const stored = await db.collection('signing-keys').findOne({ _id: header.kid });
  const ownKey = createPrivateKey(
    unseal(deriveKey(secret, 'signing-keys'), stored.sealedPrivateKey),
  );
  const { privateKey: otherKey } = await generateKeyPair('ES256');
  const sign = (key, changed, changedHeader) =>
    new SignJWT({ ...claims, ...changed })
      .setProtectedHeader({ ...header, ...changedHeader })
      .sign(key);
  const longer = Buffer.from(JSON.stringify({ ...claims, exp: claims.exp + 1 }));

  expect(await statusesOf(app.as(await sign(ownKey)))).toEqual([200, 200, 200]);
  const tokens = [
    await sign(ownKey, { exp: claims.iat - 1 }),
    await sign(ownKey, { exp: undefined }),
    await sign(ownKey, { iss: 'another' }),
    await sign(ownKey, { aud: 'another' }),
    await sign(ownKey, { aud: 'guardianx:service' }),
    new UnsecuredJWT(claims).encode(),
    real.split('.').with(1, longer.toString('base64url')).join('.'),
    await sign(otherKey),
    await sign(otherKey, {}, { kid: 'unknown' }),
    await sign(Buffer.from(stored.publicKeyPem), {}, { alg: 'HS256' }),
    await sign(new Uint8Array(32), { aud: 'guardianx:service' }, { alg: 'HS256' }),
    (await login(app.administrator)).refresh_token,
    'gx_unknown',
    'nonsense',
  ];
  for (const token of tokens) {
    expect(await statusesOf(app.as(token))).toEqual([401, 401, 401]);
    await expect(openStream(app.url, token)).rejects.toThrow('Authentication required');
  }
});

// Last, since it retires the administrator's token too.
it('rotates the signing key without signing anyone out, and retires a leaked one at once', async () => {
  const published = async () =>
    (await app.anonymous.call(routes.getSigningKeys)).keys.map((it) => it.kid);
  const { session: before } = await app.userWith('viewer');
  const [oldKid] = await published();

  const { kid } = await app.call(routes.rotateSigningKey, { body: {} });
  const after = await refresh(before);
  expect(decodeProtectedHeader(after.access_token).kid).toBe(kid);
  expect(await published()).toEqual([kid, oldKid]);
  for (const session of [before, after])
    expect(await statusesOf(as(session))).toEqual([200, 200, 200]);

  const { kid: newest } = await app.call(routes.rotateSigningKey, { body: { retireNow: true } });
  expect(await published()).toEqual([newest]);
  for (const session of [before, after]) await soonAnswers(as(session), [401, 401, 401]);
  expect(await statusesOf(as(await refresh(after)))).toEqual([200, 200, 200]);
});
