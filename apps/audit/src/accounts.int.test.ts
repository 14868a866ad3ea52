import { routes } from '@guardianx/contracts';
import { behindProxy, eventually, startInstance } from '@guardianx/testing';

let app;
beforeAll(async () => {
  app = await startInstance({ env: behindProxy });
});
afterAll(() => app?.dispose());

const logsOf = (query, count) =>
  eventually(async () => {
    const { logs } = await app.call(routes.listAuditLogs, { query: { ...query, pageSize: 1000 } });
    expect(logs).toHaveLength(count);
    return logs;
  });
const from = (address) => ({ 'x-forwarded-for': address });

it('records a sign-in, a failed one and a sign-out, with who and from where', async () => {
  const headers = { ...from('198.51.100.1'), 'user-agent': 'a browser' };
  const { email } = app.administrator;
  await app.anonymous.request(routes.login, { headers, body: { email, password: 'wrong' } });
  const { user, refresh_token } = await app.anonymous.call(routes.login, {
    headers,
    body: app.administrator,
  });
  await app.anonymous.call(routes.logout, { headers, body: { refresh_token } });
  const who = { user_id: user.id, actor: email, user_agent: 'a browser' };
  expect(await logsOf({ ip_address: '198.51.100.1' }, 3)).toMatchObject([
    { ...who, event_type: 'logout', outcome: 'success' },
    { ...who, event_type: 'login', outcome: 'success' },
    { ...who, event_type: 'login_failed', outcome: 'failure' },
  ]);
});

it('records a change to an account, and one that was refused', async () => {
  const { id } = await app.call(routes.updateProfile, { body: { first_name: 'Mira' } });
  expect(await logsOf({ event_type: 'profile_update' }, 1)).toMatchObject([
    { user_id: id, event_details: { updated_fields: ['first_name'] } },
  ]);
  await app.request(routes.setUserRole, { params: { id }, body: { role: 'viewer' } });
  expect(await logsOf({ event_type: 'role_change' }, 1)).toMatchObject([
    { user_id: id, outcome: 'failure', event_details: { id, status: 409 } },
  ]);
});

it('records the use of a spent link and of a revoked key', async () => {
  const body = { token: 'spent', password: 'a long and unusual password' };
  await app.anonymous.request(routes.resetPassword, { body });
  expect(await logsOf({ event_type: 'password_reset' }, 1)).toMatchObject([
    { user_id: null, outcome: 'failure', event_details: { status: 410 } },
  ]);

  const key = await app.call(routes.createApiKey, { body: { name: 'old' } });
  await app.call(routes.revokeApiKey, { params: { id: key.id } });
  await eventually(async () => {
    const { status } = await app.as(key.token).request(routes.ingest, { body: { logs: ['one'] } });
    expect(status).toBe(401);
  });
  expect(await logsOf({ event_type: 'api_key_refused' }, 1)).toMatchObject([
    {
      user_id: key.id,
      actor: 'old',
      ip_address: '127.0.0.1',
      event_details: { route: 'POST /api/security-log-ingestion' },
    },
  ]);
  expect(await logsOf({ actor: 'old' }, 1)).toMatchObject([{ event_type: 'api_key_refused' }]);
});

it('records an address that is not let in, once for all that it tries', async () => {
  await app.call(routes.addIpRestriction, { body: { ip: '127.0.0.1' } });
  const headers = from('198.51.100.4');
  await eventually(async () =>
    expect((await app.anonymous.request(routes.login, { headers, body: {} })).status).toBe(403),
  );
  await app.anonymous.request(routes.getSignInOptions, { headers });
  await app.call(routes.clearIpRestrictions);
  await logsOf({ event_type: 'ip_restrictions_cleared' }, 1);
  expect(await logsOf({ ip_address: '198.51.100.4' }, 1)).toMatchObject([
    { event_type: 'access_denied', event_details: { route: 'POST /api/auth/login' } },
  ]);
});

it("records each of an administrator's changes to who gets in", async () => {
  const headers = { 'user-agent': 'an administrator at work' };
  const call = (route, input) => app.call(route, { ...input, headers });
  const params = { id: (await app.userWith('viewer')).id };
  await call(routes.inviteUser, { body: { email: 'rowan@larch.example', role: 'viewer' } });
  await call(routes.setUserRole, { params, body: { role: 'analyst' } });
  await call(routes.setUserMfa, { params, body: { enabled: true } });
  await call(routes.sendPasswordReset, { params });
  await call(routes.endUserSessions, { params });
  await call(routes.removeUserFactors, { params });
  await call(routes.deleteUser, { params });
  await call(routes.clearLockouts);
  await call(routes.updateSecurityPolicy, { body: { allowSignUp: false } });
  const restriction = await call(routes.addIpRestriction, { body: { ip: '127.0.0.1' } });
  await call(routes.removeIpRestriction, { params: { id: restriction.id } });
  await call(routes.rotateSigningKey, { body: {} });

  const { id: user_id } = await app.call(routes.getUser);
  await logsOf({ event_type: 'signing_key_rotated' }, 1);
  const { logs } = await app.call(routes.listAuditLogs, { query: { user_id, pageSize: 1000 } });
  expect(logs.filter((it) => it.user_agent === headers['user-agent']).reverse()).toMatchObject(
    [
      'user_created',
      'user_invited',
      'role_change',
      'mfa_settings_change',
      'password_reset_requested',
      'session_revoked',
      'factors_reset',
      'user_deleted',
      'lockouts_cleared',
      'security_policy_change',
      'ip_restriction_added',
      'ip_restriction_removed',
      'signing_key_rotated',
    ].map((event_type) => ({ event_type, outcome: 'success' })),
  );
});

it('loses and doubles no entry, and no sign-in event, when it is killed at work', async () => {
  const headers = from('198.51.100.9');
  const names = Array.from({ length: 20 }, (_, n) => `list-${n}`);
  await app.anonymous.call(routes.login, { headers, body: app.administrator });
  for (const name of names)
    await app.call(routes.setNamedList, { params: { name }, body: { values: ['a'] } });
  await app.anonymous.call(routes.login, { headers, body: app.administrator });
  app.kill('api');

  await eventually(() => app.anonymous.call(routes.checkReady));
  // Entries keep their order, so one made after the restart follows any that is sent again.
  await app.call(routes.deleteNamedList, { params: { name: names[0] } });
  await logsOf({ event_type: 'rule_list_deleted' }, 1);
  const logs = await logsOf({ event_type: 'rule_list_set' }, names.length);
  expect(logs.map(({ event_details }) => event_details.name)).toEqual(names.toReversed());
  await app.anonymous.call(routes.login, { headers, body: app.administrator });
  await logsOf({ ip_address: '198.51.100.9' }, 3);
  await eventually(async () => {
    const { logs } = await app.call(routes.listEvents, { query: { q: 'source.ip:198.51.100.9' } });
    expect(logs).toHaveLength(3);
    expect(new Set(logs.map(({ timestamp }) => timestamp)).size).toBe(3);
  });
  expect(await app.call(routes.verifyAuditLogs)).toMatchObject({ intact: true, unchecked: 0 });
});
