import { routes } from '@guardianx/contracts';
import { eventually, openDatabase, startInstance } from '@guardianx/testing';
import {
  createLocalJWKSet,
  decodeJwt,
  decodeProtectedHeader,
  generateKeyPair,
  jwtVerify,
  SignJWT,
  UnsecuredJWT,
} from 'jose';

let app, db, close;
beforeAll(async () => {
  app = await startInstance({ administrator: false });
  ({ db, close } = await openDatabase(`${app.namespace}-auth`));
});
afterAll(() => Promise.all([close(), app.dispose()]));

async function failure(route, input, client = app.anonymous) {
  const response = await client.request(route, input);
  return [response.status, (await response.json()).message];
}
const login = (more) =>
  app.anonymous.call(routes.login, { body: { ...app.administrator, ...more } });
const refresh = ({ refresh_token }) =>
  app.anonymous.call(routes.refresh, { body: { refresh_token } });

it('makes one first administrator, with the printed link alone', async () => {
  const body = {
    ...app.administrator,
    firstName: 'First',
    lastName: 'Admin',
    token: app.setupLink.split('=')[1],
  };
  expect(await app.anonymous.call(routes.getSetup)).toEqual({ required: true });
  expect((await failure(routes.completeSetup, { body: { ...body, token: 'guess' } }))[0]).toBe(403);
  expect(await failure(routes.completeSetup, { body: { ...body, password: 'short' } })).toEqual([
    400,
    'Password must be at least 8 characters.',
  ]);

  const racing = await Promise.all(
    [1, 2, 3].map(() => app.anonymous.request(routes.completeSetup, { body })),
  );
  expect(racing.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
  expect(await app.anonymous.call(routes.getSetup)).toEqual({ required: false });
  expect(await db.collection('users').find().toArray()).toMatchObject([
    { role: 'admin', passwordHash: expect.stringMatching(/^\$argon2id\$/) },
  ]);
});

describe('signing in', () => {
  it('gives a token that the published keys verify', async () => {
    const session = await login({ email: ' ADMIN@example.com' });
    const jwks = await app.anonymous.call(routes.getSigningKeys);
    const { payload } = await jwtVerify(session.access_token, createLocalJWKSet(jwks));
    expect(payload).toMatchObject({ sub: session.user.id, role: 'admin', exp: session.expires_at });
    expect(jwks.keys[0]).not.toHaveProperty('d');
    expect(await app.as(session.access_token).call(routes.getUser)).toEqual(session.user);
  });

  it.each([
    [{ password: 'wrong' }, 401, 'Invalid email or password.'],
    [{ email: 'nobody@example.com' }, 401, 'Invalid email or password.'],
    [{ email: { $ne: null } }, 400, 'Please enter a valid email address.'],
    [{ password: '' }, 400, 'Please enter your password.'],
  ])('refuses %j', async (fault, status, message) => {
    expect(await failure(routes.login, { body: { ...app.administrator, ...fault } })).toEqual([
      status,
      message,
    ]);
  });

  it("keeps a browser's refresh token in a cookie, which lasts only if asked", async () => {
    const signIn = (rememberMe) =>
      app.anonymous.request(routes.login, {
        body: { ...app.administrator, useCookie: true, rememberMe },
      });
    const [brief, lasting] = [await signIn(false), await signIn(true)];
    const cookie = brief.headers.get('set-cookie');
    expect(await brief.json()).not.toHaveProperty('refresh_token');
    expect(cookie).toMatch(/HttpOnly; SameSite=Strict/);
    expect(
      [cookie, lasting.headers.get('set-cookie')].map((text) => text.includes('Expires=')),
    ).toEqual([false, true]);
    const renewed = await app.anonymous.call(routes.refresh, {
      body: {},
      headers: { cookie: cookie.split(';')[0] },
    });
    expect(renewed).not.toHaveProperty('refresh_token');
  });
});

describe('a refresh token', () => {
  it('rotates, serves two tabs at once, and ends with the sign-out', async () => {
    const first = await login();
    const [one, other] = await Promise.all([refresh(first), refresh(first)]);
    expect(one.refresh_token).toBe(other.refresh_token);
    expect(one.refresh_token).not.toBe(first.refresh_token);
    await app.anonymous.call(routes.logout, { body: { refresh_token: one.refresh_token } });
    await expect(refresh(one)).rejects.toThrow('401');
  });

  it('ends its session when it is used again later', async () => {
    const first = await login();
    const second = await refresh(first);
    await db
      .collection('sessions')
      .updateMany({}, { $set: { rotatedAt: new Date(Date.now() - 60_000) } });
    await expect(refresh(first)).rejects.toThrow('401');
    await expect(refresh(second)).rejects.toThrow('401');
  });
});

it('refuses tokens that are unsigned, altered or signed by another key', async () => {
  const real = await app.token();
  const [claims, header] = [decodeJwt(real), decodeProtectedHeader(real)];
  const { privateKey } = await generateKeyPair('ES256');
  const altered = real
    .split('.')
    .with(1, Buffer.from(JSON.stringify({ ...claims, exp: claims.exp + 1 })).toString('base64url'));
  const tokens = [
    new UnsecuredJWT(claims).encode(),
    altered.join('.'),
    await new SignJWT(claims).setProtectedHeader(header).sign(privateKey),
    await new SignJWT(claims).setProtectedHeader({ ...header, kid: 'unknown' }).sign(privateKey),
    await new SignJWT({ ...claims, aud: 'guardianx:service' })
      .setProtectedHeader({ alg: 'HS256' })
      .sign(new Uint8Array(32)),
    'gx_unknown',
    'nonsense',
  ];
  for (const token of tokens)
    expect(await failure(routes.listEvents, {}, app.as(token))).toEqual([
      401,
      'Authentication required',
    ]);
});

it('gives a sender a key that works at once, for its source and scope alone, until it is revoked', async () => {
  const { id, token } = await app.call(routes.createApiKey, {
    body: { name: 'edge', source: 'edge-fw' },
  });
  const sender = app.as(token);
  await sender.call(routes.ingest, { body: { logs: ['one'] } });
  expect(
    (await failure(routes.ingest, { body: { source: 'other', logs: ['two'] } }, sender))[0],
  ).toBe(403);
  expect((await failure(routes.listEvents, {}, sender))[0]).toBe(403);
  await eventually(async () =>
    expect((await app.call(routes.listEvents)).logs).toMatchObject([{ source: 'edge-fw' }]),
  );
  expect(
    JSON.stringify([
      await app.call(routes.listApiKeys),
      await db.collection('api-keys').find().toArray(),
    ]),
  ).not.toContain(token);

  await app.call(routes.revokeApiKey, { params: { id } });
  await eventually(async () =>
    expect((await failure(routes.ingest, { body: { logs: [] } }, sender))[0]).toBe(401),
  );
  expect((await app.call(routes.listApiKeys)).total).toBe(0);
});
