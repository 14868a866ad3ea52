import { routes } from '@guardianx/contracts';
import { eventually, newCredentials, openDatabase, startInstance } from '@guardianx/testing';
import { createLocalJWKSet, jwtVerify } from 'jose';

let app, db, close;
beforeAll(async () => {
  app = await startInstance({ administrator: false });
  ({ db, close } = await openDatabase(`${app.namespace}-auth`));
});
afterAll(() => Promise.all([close(), app.dispose()]));

const failure = (route, input, client = app.anonymous) => client.failure(route, input);
const login = (more) =>
  app.anonymous.call(routes.login, { body: { ...app.administrator, ...more } });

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
  expect(await failure(routes.completeSetup, { body: { ...body, password: 'password' } })).toEqual([
    400,
    'This password is too common. Please choose another.',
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
    expect((await app.call(routes.listEvents)).logs).toContainEqual(
      expect.objectContaining({ source: 'edge-fw', rawLog: 'one' }),
    ),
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

it('refuses a key past its expiry, and one with a scope that is for people', async () => {
  const expiresAt = new Date(Date.now() + 3000).toISOString();
  const body = { name: 'brief', scopes: ['alerts:read'], expiresAt };
  const reader = app.as((await app.call(routes.createApiKey, { body })).token);
  await eventually(async () => expect((await reader.request(routes.listAlerts)).status).toBe(401));
  expect(Date.now()).toBeGreaterThanOrEqual(Date.parse(expiresAt));

  expect(await app.failure(routes.createApiKey, { body })).toEqual([
    400,
    'expiresAt: That time has passed',
  ]);
  const overreaching = { name: 'boss', scopes: ['users:write'] };
  expect((await app.failure(routes.createApiKey, { body: overreaching }))[0]).toBe(400);
});

describe('with no outside service set up', () => {
  const signUp = async (person = newCredentials()) => {
    const body = { ...person, firstName: 'A', lastName: 'B', acceptTerms: true };
    await app.anonymous.call(routes.signUp, { body });
    return person;
  };

  it("gives a confirmation link to the operator's console", async () => {
    const person = await signUp();
    const token = await eventually(() => {
      const line = (app.run.stdout + app.run.stderr)
        .split('\n')
        .find((it) => it.includes(person.email));
      return /\/auth\/confirm#token=([\w-]+)/.exec(line)[1];
    });
    await app.anonymous.call(routes.confirmEmail, { body: { token } });
    expect((await login(person)).user.role).toBe('pending');
  });

  it('lets an administrator confirm the account, even if its owner signed up twice', async () => {
    const person = await signUp(await signUp());
    const { users } = await app.call(routes.listUsers, { query: { email: person.email } });
    await app.call(routes.confirmUser, { params: { id: users[0].id } });
    expect((await login(person)).user.role).toBe('pending');
  });

  it('lets no administrator confirm an address that two people signed up with', async () => {
    const { email } = await signUp();
    await signUp({ ...newCredentials(), email });
    const { users } = await app.call(routes.listUsers, { query: { email } });
    expect(await app.failure(routes.confirmUser, { params: { id: users[0].id } })).toEqual([
      409,
      'This address was signed up with more than one password. Send an invitation instead.',
    ]);
  });

  it('says that providers and phone codes are not set up', async () => {
    const { providers, ...rest } = await app.anonymous.call(routes.getSignInOptions);
    expect(providers.map(({ configured }) => configured)).toEqual([false, false, false]);
    expect(rest).toEqual({ signUp: true, mail: false, sms: false });

    const visit = await fetch(`${app.url}/api/auth/authorize?provider=google`, {
      redirect: 'manual',
    });
    expect(visit.headers.get('location')).toBe('/auth/callback#next=%2Fdashboard&error=not_set_up');
    const phone = { factor_type: 'phone', phone: '+15555550100' };
    expect(await app.failure(routes.enrolFactor, { body: phone })).toEqual([
      409,
      'Phone codes are not set up. Ask an administrator.',
    ]);
  });
});
