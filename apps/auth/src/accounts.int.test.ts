import { routes } from '@guardianx/contracts';
import { freePort } from '@guardianx/local-servers';
import {
  behindProxy,
  Client,
  CommandRun,
  MailServer,
  newAddress,
  newCredentials,
  openDatabase,
  startInstance,
} from '@guardianx/testing';

const env = { ...behindProxy, GUARDIANX_SECRET: 'a secret that is for this test and no other' };

let app, mail, db, close;
beforeAll(async () => {
  mail = await MailServer.start();
  app = await startInstance({ env: { ...env, ...mail.env } });
  ({ db, close } = await openDatabase(`${app.namespace}-auth`));
});
afterAll(() => Promise.all([close(), app.dispose(), mail.close()]));

const visitor = () => app.anonymous.from();
const statusOfLogin = async (body, client = visitor()) =>
  (await client.request(routes.login, { body })).status;
const signUpForm = (person) => ({ firstName: 'A', lastName: 'B', acceptTerms: true, ...person });
const signUp = (person) => visitor().call(routes.signUp, { body: signUpForm(person) });
const tokenIn = async (email, words) => (await mail.next(email, words)).token;
async function resetToken(email) {
  await visitor().call(routes.forgotPassword, { body: { email } });
  return tokenIn(email, 'Reset your');
}
const spent = [410, 'This link has expired, or was used already.'];

describe('signing up', () => {
  it('needs the mailed link, which works once, and then an approval', async () => {
    const person = newCredentials();
    await signUp(person);
    expect(await visitor().failure(routes.login, { body: person })).toEqual([
      401,
      'Invalid email or password.',
    ]);

    const { link, token } = await mail.next(person.email, 'Confirm your');
    expect(link).toBe(`${app.url}/auth/confirm#token=${token}`);
    await visitor().call(routes.confirmEmail, { body: { token } });
    expect(await visitor().failure(routes.confirmEmail, { body: { token } })).toEqual(spent);

    const { user, access_token } = await visitor().call(routes.login, { body: person });
    expect((await app.as(access_token).request(routes.listEvents)).status).toBe(403);
    await app.call(routes.setUserRole, { params: { id: user.id }, body: { role: 'viewer' } });
    await mail.next(person.email, 'Your role is now viewer.');
    const approved = await visitor().call(routes.login, { body: person });
    expect((await app.as(approved.access_token).request(routes.listEvents)).status).toBe(200);
  });

  it('answers alike for an address that has an account, and changes nothing of it', async () => {
    const { credentials } = await app.userWith('viewer');
    const again = { ...newCredentials(), email: credentials.email };
    expect(await signUp(again)).toEqual(await signUp(newCredentials()));
    expect((await mail.next(again.email, 'already have')).link).toBeUndefined();
    expect([await statusOfLogin(credentials), await statusOfLogin(again)]).toEqual([200, 401]);
  });

  it("gives a stranger who signed up first no way into the owner's account", async () => {
    const stranger = newCredentials();
    const owner = { ...newCredentials(), email: stranger.email };
    await signUp(stranger);
    const strangers = await tokenIn(owner.email, 'Confirm your');
    await signUp(owner);
    await visitor().call(routes.confirmEmail, {
      body: { token: await tokenIn(owner.email, 'Confirm your') },
    });
    expect(await visitor().failure(routes.confirmEmail, { body: { token: strangers } })).toEqual(
      spent,
    );
    expect([await statusOfLogin(owner), await statusOfLogin(stranger)]).toEqual([200, 401]);
  });

  it.each([
    [{ email: 'nobody' }, 'Please enter a valid email address.'],
    [{ email: 'a@example.com\r\nBcc: b@example.com' }, 'Please enter a valid email address.'],
    [{ password: 'seven77' }, 'Password must be at least 8 characters.'],
    [{ password: 'Password1' }, 'This password is too common. Please choose another.'],
    [{ firstName: ' ' }, 'First name is required.'],
    [{ acceptTerms: false }, 'You must accept the terms and conditions.'],
  ])('refuses %j', async (fault, message) => {
    const body = signUpForm({ ...newCredentials(), ...fault });
    expect(await visitor().failure(routes.signUp, { body })).toEqual([400, message]);
  });

  it('can be closed, which leaves invitations', async () => {
    await app.call(routes.updateSecurityPolicy, { body: { allowSignUp: false } });
    const refusal = await visitor().failure(routes.signUp, { body: signUpForm(newCredentials()) });
    const invited = await app.userWith('analyst');
    await app.call(routes.updateSecurityPolicy, { body: { allowSignUp: true } });
    expect([refusal[0], invited.session.user.role]).toEqual([403, 'analyst']);
  });
});

it('mails an invitation, again after a busy server, and a renewal voids the first', async () => {
  const { email, password } = newCredentials();
  const invite = (role) => app.call(routes.inviteUser, { body: { email, role } });
  const acceptance = (token) => ({ body: { token, firstName: 'A', lastName: 'B', password } });
  mail.refusals.push(451);
  await invite('admin');
  const first = await tokenIn(email, 'invited');
  await invite('viewer');
  expect(await visitor().failure(routes.acceptInvitation, acceptance(first))).toEqual(spent);
  await visitor().call(routes.acceptInvitation, acceptance(await tokenIn(email, 'invited')));
  expect((await visitor().call(routes.login, { body: { email, password } })).user.role).toBe(
    'viewer',
  );
  await expect(invite('admin')).rejects.toThrow('That address has an account already.');
});

describe('a forgotten password', () => {
  it('is reset by a link that works once, and that ends all sessions and other links', async () => {
    const { credentials, session } = await app.userWith('viewer');
    const { email } = credentials;
    const { password } = newCredentials();
    const [unused, token] = [await resetToken(email), await resetToken(email)];

    const racing = await Promise.all(
      [1, 2, 3].map(() => visitor().request(routes.resetPassword, { body: { token, password } })),
    );
    expect(racing.map(({ status }) => status).sort()).toEqual([200, 410, 410]);
    expect(
      await visitor().failure(routes.resetPassword, { body: { token: unused, password } }),
    ).toEqual(spent);
    expect([await statusOfLogin(credentials), await statusOfLogin({ email, password })]).toEqual([
      401, 200,
    ]);
    const body = { refresh_token: session.refresh_token };
    expect((await visitor().request(routes.refresh, { body })).status).toBe(401);
    await mail.next(email, 'Your password was reset.');
  });

  it('is not reset by a link that is old, or that is for something else', async () => {
    const { id: userId, credentials } = await app.userWith('viewer');
    const old = await resetToken(credentials.email);
    await db
      .collection('account-links')
      .updateMany({ userId }, { $set: { expiresAt: new Date() } });
    const newcomer = newCredentials();
    await signUp(newcomer);
    for (const token of [old, await tokenIn(newcomer.email, 'Confirm your')]) {
      const body = { token, password: newcomer.password };
      expect(await visitor().failure(routes.resetPassword, { body })).toEqual(spent);
    }
  });

  it('is answered alike for an unknown address, up to and past the limit on letters', async () => {
    const answersFor = async (email) => {
      const asked = Array.from({ length: 6 }, () =>
        visitor().failure(routes.forgotPassword, { body: { email } }),
      );
      return (await Promise.all(asked)).sort();
    };
    const known = await answersFor((await app.userWith('viewer')).credentials.email);
    expect(known.map(([status]) => status)).toEqual([202, 202, 202, 202, 202, 429]);
    expect(await answersFor(newCredentials().email)).toEqual(known);
  });

  it('is never shown to the administrator who sends its link', async () => {
    const { id, credentials } = await app.userWith('viewer');
    expect(await app.call(routes.sendPasswordReset, { params: { id } })).toEqual({ link: null });
    await mail.next(credentials.email, 'Reset your');
  });
});

it('changes a password for who knows the old one, and ends their other sessions', async () => {
  const user = await app.userWith('viewer');
  const { email, password: currentPassword } = user.credentials;
  await statusOfLogin(user.credentials);
  const password = 'crème brûlée für später';
  for (const body of [{ password }, { password, currentPassword: 'wrong' }]) {
    expect(await user.failure(routes.changePassword, { body })).toEqual([
      400,
      'Your current password is not right.',
    ]);
  }
  await user.call(routes.changePassword, { body: { password, currentPassword } });
  expect((await user.call(routes.listOwnSessions)).sessions).toMatchObject([{ current: true }]);
  expect(await statusOfLogin({ email, password: password.normalize('NFD') })).toBe(200);
  await mail.next(email, 'Your password was changed.');
});

describe('guessing', () => {
  let replica, replicaUrl;
  beforeAll(async () => {
    const port = await freePort();
    replicaUrl = `http://127.0.0.1:${port}`;
    replica = new CommandRun(['serve', 'auth'], {
      ...env,
      GUARDIANX_NAMESPACE: app.namespace,
      GUARDIANX_AUTH_PORT: String(port),
    });
    await replica.printed('Listening on');
  });
  afterAll(() => replica.child.kill() && replica.exited);

  /** All at once, spread over both replicas. Gives how many were checked. */
  async function guess(count, emailOf, addressOf) {
    const statuses = await Promise.all(
      Array.from({ length: count }, (_, index) => {
        const client = new Client(index % 2 ? replicaUrl : app.url).from(addressOf(index));
        return statusOfLogin({ email: emailOf(), password: 'wrong' }, client);
      }),
    );
    expect(new Set(statuses)).toEqual(new Set([401, 429]));
    return statuses.filter((status) => status === 401).length;
  }

  it('stops one network at ten for an account, known or not, and leaves the owner in', async () => {
    const { credentials } = await app.userWith('viewer');
    for (const email of [credentials.email, newCredentials().email])
      expect(
        await guess(
          16,
          () => email,
          (index) => `2001:db8:ffff::${index + 1}`,
        ),
      ).toBe(10);

    const refused = await visitor()
      .from('2001:db8:ffff::1')
      .request(routes.login, { body: credentials });
    expect([refused.status, (await refused.json()).message]).toEqual([
      429,
      'Rate limit exceeded. Please try again later.',
    ]);
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(600);
    expect(await statusOfLogin(credentials)).toBe(200);
  });

  it('stops many addresses at 25, but not the owner at their usual one, or after a reset', async () => {
    const { credentials } = await app.userWith('viewer');
    const home = visitor();
    await statusOfLogin(credentials, home);
    expect(await guess(30, () => credentials.email, newAddress)).toBe(25);
    expect([await statusOfLogin(credentials), await statusOfLogin(credentials, home)]).toEqual([
      429, 200,
    ]);

    const body = { token: await resetToken(credentials.email), password: credentials.password };
    await visitor().call(routes.resetPassword, { body });
    expect(await statusOfLogin(credentials)).toBe(200);
  });

  it('stops one address at 50 over many accounts', async () => {
    expect(
      await guess(
        56,
        () => newCredentials().email,
        () => '192.0.2.9',
      ),
    ).toBe(50);
  });
});
