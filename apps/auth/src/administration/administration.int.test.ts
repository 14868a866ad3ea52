import { limits, routes } from '@guardianx/contracts';
import {
  behindProxy,
  eventually,
  newCredentials,
  openDatabase,
  openStream,
  runGuardianx,
  startInstance,
  totpCode,
} from '@guardianx/testing';

let app;
beforeAll(async () => {
  app = await startInstance({ env: behindProxy });
});
afterAll(() => app.dispose());

const visitor = () => app.anonymous.from();
const admin = (...args) => runGuardianx(['admin', ...args, '--data-dir', app.dataDir]);
const tokenIn = ({ stdout }) => /#token=([\w-]+)/.exec(stdout)[1];

it('makes an administrator only on a recent sign-in', async () => {
  const [idle, other] = [await app.userWith('admin'), await app.userWith('pending')];
  const { db, close } = await openDatabase(`${app.namespace}-auth`);
  const createdAt = new Date(Date.now() - 16 * 60_000);
  await db.collection('sessions').updateMany({ userId: idle.id }, { $set: { createdAt } });
  await close();

  const refusal = [403, 'Please sign in again to do this.'];
  const params = { id: other.id };
  const body = { email: newCredentials().email, role: 'admin' };
  expect(await idle.failure(routes.inviteUser, { body })).toEqual(refusal);
  expect(await idle.failure(routes.setUserRole, { params, body: { role: 'admin' } })).toEqual(
    refusal,
  );
  await idle.call(routes.setUserRole, { params, body: { role: 'analyst' } });
  await app.call(routes.deleteUser, { params: { id: idle.id } });
});

describe('a profile', () => {
  const pixel = Buffer.from('GIF89a\x01\x00\x01\x00\x00\x00\x00;', 'latin1');
  let user;
  beforeAll(async () => {
    user = await app.userWith('pending');
  });
  const upload = (body) =>
    fetch(app.url + routes.uploadAvatar.path, {
      method: 'PUT',
      headers: {
        authorization: `Bearer ${user.session.access_token}`,
        'content-type': 'image/png',
      },
      body,
    });

  it('changes names, and nothing else', async () => {
    expect(await user.call(routes.updateProfile, { body: { first_name: '<b>Zoë' } })).toMatchObject(
      {
        first_name: '<b>Zoë',
        last_name: 'pending',
      },
    );
    expect((await user.failure(routes.updateProfile, { body: { role: 'admin' } }))[0]).toBe(400);
    const found = await app.call(routes.listUsers, { query: { q: 'zoë PEND' } });
    expect(found.users).toMatchObject([{ id: user.id, role: 'pending' }]);
  });

  it('serves an avatar as what its content is, until it is removed', async () => {
    const { avatar_url } = await (await upload(pixel)).json();
    const served = await fetch(app.url + avatar_url);
    expect(Object.fromEntries(served.headers)).toMatchObject({
      'content-type': 'image/gif',
      'x-content-type-options': 'nosniff',
    });
    expect(Buffer.from(await served.arrayBuffer())).toEqual(pixel);
    await user.call(routes.removeAvatar);
    expect((await fetch(app.url + avatar_url)).status).toBe(404);
  });

  it.each([
    ['an SVG', '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>', 415],
    ['nothing', '', 415],
    ['a cut-off image', pixel.subarray(0, 7), 415],
    ['too many pixels', Buffer.from('GIF89a\xff\xff\x01\x00\x00\x00\x00;', 'latin1'), 400],
    ['too many bytes', Buffer.concat([pixel], limits.avatarBytes + 1), 413],
  ])('refuses %s as an avatar', async (_what, body, status) => {
    expect((await upload(body)).status).toBe(status);
  });
});

describe('IP restrictions', () => {
  const [inside, insideV6, outside] = ['192.0.2.10', '2001:db8:aaaa::5', '198.51.100.1'];
  const add = (ip) => app.from(inside).failure(routes.addIpRestriction, { body: { ip } });
  const statusFrom = async (address, route = routes.listEvents, input = {}) =>
    (await app.from(address).request(route, input)).status;

  it('refuse an entry that is no address, and a list that would lock its maker out', async () => {
    for (const ip of ['192.0.2', '192.0.2.0/33', '::1/129', 'example.com', '192.0.2.0/'])
      expect(await add(ip)).toEqual([400, expect.stringContaining(ip)]);
    expect(await add(outside)).toEqual([
      409,
      `That would lock you out: the list would not let in your address, ${inside}`,
    ]);
  });

  it('let in only the listed ranges, to routes and sockets alike', async () => {
    const token = await app.token();
    const { socket } = await openStream(app.url, token);
    await add('192.0.2.0/24');
    await add('2001:db8:aaaa::/48');
    expect(await add('192.0.2.9/24')).toEqual([409, '192.0.2.0/24 is on the list already']);

    await eventually(() => expect(socket.connected).toBe(false), 10_000);
    await expect(openStream(app.url, token)).rejects.toThrow(
      'Access from 127.0.0.1 is not allowed',
    );
    for (const address of [inside, insideV6, `::ffff:${inside}`, `${outside}, ${inside}`])
      await eventually(async () => expect(await statusFrom(address)).toBe(200), 10_000);
    for (const address of [outside, '2001:db8:aaab::5', `${inside}, ${outside}`, 'unknown'])
      expect(await statusFrom(address)).toBe(403);
    expect(await statusFrom(outside, routes.login, { body: app.administrator })).toBe(403);
    expect(await statusFrom(outside, routes.checkLive)).toBe(200);

    const { ipRestrictions } = await app.from(inside).call(routes.listIpRestrictions);
    const params = { id: ipRestrictions[0].id };
    expect(await statusFrom(inside, routes.removeIpRestriction, { params })).toBe(409);
  });

  it('outlast a restart, and believe no header once the proxy is not trusted', async () => {
    app.options.env = {};
    await app.restart();
    const headers = { 'x-real-ip': inside, 'x-guardianx-client': `${inside} forged` };
    expect(await app.from(inside).failure(routes.listEvents, { headers })).toEqual([
      403,
      'Access from 127.0.0.1 is not allowed',
    ]);
  });

  it('are lifted by guardianx admin', async () => {
    expect((await admin('clear-ip-restrictions')).code).toBe(0);
    await eventually(async () => expect(await statusFrom(outside)).toBe(200), 10_000);
  });
});

describe('guardianx admin', () => {
  it('gets an operator back in who has lost password and factor, and been locked out', async () => {
    const user = await app.userWith('viewer');
    const { email } = user.credentials;
    const { id, totp } = await user.call(routes.enrolFactor, { body: { factor_type: 'totp' } });
    await user.call(routes.verifyFactor, { params: { id }, body: { code: totpCode(totp.secret) } });
    const { password } = newCredentials();
    const token = tokenIn(await admin('reset-password', email.toUpperCase()));
    await visitor().call(routes.resetPassword, { body: { token, password } });
    for (let guess = 0; guess < 10; guess++)
      await visitor().request(routes.login, { body: { email, password: 'wrong' } });
    expect((await visitor().failure(routes.login, { body: { email, password } }))[0]).toBe(429);

    await admin('unlock');
    await admin('remove-factors', email);
    await admin('set-role', email, 'analyst');
    expect((await visitor().call(routes.login, { body: { email, password } })).user.role).toBe(
      'analyst',
    );
    expect((await admin('list')).stdout).toContain(email);
    await eventually(async () => {
      const { logs } = await app.call(routes.listAuditLogs, {
        query: { event_type: 'factors_reset' },
      });
      expect(logs).toMatchObject([{ user_id: 'cli', event_details: { account: email } }]);
    });
  });

  it('names an address that has no account', async () => {
    expect(await admin('reset-password', 'nobody@example.com')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('No account has the address "nobody@example.com"'),
    });
  });
});

it('keeps the last administrator, whatever invitations are out, and when two demote each other', async () => {
  const { id } = await app.call(routes.getUser);
  const demotion = (userId) => ({ params: { id: userId }, body: { role: 'viewer' } });
  const last = [409, 'The last administrator cannot be removed. Make another first.'];
  const { email, password } = newCredentials();
  const token = tokenIn(await admin('invite', email, '--role', 'admin'));
  expect(await app.failure(routes.setUserRole, demotion(id))).toEqual(last);
  expect(await app.failure(routes.deleteUser, { params: { id } })).toEqual(last);

  await visitor().call(routes.acceptInvitation, {
    body: { token, password, firstName: 'A', lastName: 'B' },
  });
  const second = await visitor().call(routes.login, { body: { email, password } });
  const racing = await Promise.all([
    app.request(routes.setUserRole, demotion(second.user.id)),
    app.as(second.access_token).request(routes.setUserRole, demotion(id)),
  ]);
  expect(racing.filter(({ ok }) => ok)).toHaveLength(1);
});
