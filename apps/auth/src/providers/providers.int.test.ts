import { routes } from '@guardianx/contracts';
import {
  behindProxy,
  createInstance,
  newCredentials,
  startOpenIdProvider,
  startStandIn,
  totpCode,
} from '@guardianx/testing';
import { createHash } from 'node:crypto';

/** Answers as GitHub documents it, for whoever `person` is. */
async function startGitHub() {
  let challenge;
  const github = await startStandIn(({ url, body, headers }, response) => {
    const asked = Object.fromEntries(body ? new URLSearchParams(body) : url.searchParams);
    if (url.pathname === '/login/oauth/authorize') {
      challenge = asked.code_challenge;
      const location = `${asked.redirect_uri}?code=granted&state=${asked.state}`;
      return void response.writeHead(302, { location }).end();
    }
    if (url.pathname === '/login/oauth/access_token') {
      const proof = createHash('sha256').update(asked.code_verifier).digest('base64url');
      return asked.code === 'granted' && asked.client_secret === 'hush' && proof === challenge
        ? { access_token: 'gho_test', token_type: 'bearer', scope: 'user:email' }
        : { error: 'bad_verification_code' };
    }
    if (headers.authorization !== 'Bearer gho_test') return void response.writeHead(401).end();
    return url.pathname === '/api/v3/user' ? github.person.profile : github.person.emails;
  });
  return github;
}

let app, company, github;
beforeAll(async () => {
  app = await createInstance();
  [company, github] = [await startOpenIdProvider(app.url), await startGitHub()];
  app.options.env = {
    ...behindProxy,
    ...company.env,
    GUARDIANX_GITHUB_URL: github.url,
    GUARDIANX_GITHUB_CLIENT_ID: 'guardianx',
    GUARDIANX_GITHUB_CLIENT_SECRET: 'hush',
  };
  await app.start();
});
afterAll(() => Promise.all([app.dispose(), company.close(), github.close()]));

/** Just enough of a browser: it keeps cookies, follows redirects and fills in the provider's forms. */
class Visit {
  cookies = new Map();

  get cookie() {
    return [...this.cookies].map((pair) => pair.join('=')).join('; ');
  }

  keep(response) {
    for (const line of response.headers.getSetCookie())
      this.cookies.set(.../^(.*?)=([^;]*)/.exec(line).slice(1));
    return response;
  }

  /** Gives the first address on the way that holds `until`. */
  async go(url, login, until = '/auth/callback#', body = undefined) {
    if (url.includes(until)) return url;
    const init = {
      method: body ? 'POST' : 'GET',
      body,
      headers: { cookie: this.cookie },
      redirect: 'manual',
    };
    const response = this.keep(await fetch(url, init));
    const [location, page] = [response.headers.get('location'), await response.text()];
    if (location) return this.go(new URL(location, url).href, login, until);
    const prompt = /name="prompt" value="(\w+)"/.exec(page)[1];
    return this.go(url, login, until, new URLSearchParams({ prompt, login, password: 'any' }));
  }

  /** What the landing page is told, and who is then signed in. */
  async outcome(url, login) {
    const told = Object.fromEntries(new URLSearchParams((await this.go(url, login)).split('#')[1]));
    const response = await app.anonymous.request(routes.refresh, {
      body: {},
      headers: { cookie: this.cookie },
    });
    const { user, access_token } = await response.json();
    return { ...told, ...(user && { user, client: app.as(access_token) }) };
  }
}

const start = (provider) => `${app.url}/api/auth/authorize?provider=${provider}`;
const signOn = (login) => new Visit().outcome(start('oidc'), login);
const refused = (error) => ({ next: '/dashboard', error });

async function link(client, login) {
  const visit = new Visit();
  const response = visit.keep(
    await client.request(routes.linkIdentity, { body: { provider: 'oidc' } }),
  );
  return visit.outcome((await response.json()).url, login);
}
const unlink = ({ user, client }) =>
  client.failure(routes.unlinkIdentity, { params: { id: user.identities[0].identity_id } });

describe('company sign-on', () => {
  it('makes a pending account, and knows it again under another address', async () => {
    const { email } = newCredentials();
    company.people.set(email, { given_name: 'Test', family_name: 'Person' });
    const { user, next } = await new Visit().outcome(`${start('oidc')}&redirect_to=/search`, email);
    expect(next).toBe('/search');
    expect(user).toMatchObject({
      email,
      role: 'pending',
      has_password: false,
      user_metadata: { first_name: 'Test', last_name: 'Person' },
    });
    company.people.set(email, { email: newCredentials().email });
    expect((await signOn(email)).user.id).toBe(user.id);
  });

  it('joins an account by a verified address, and never by an unverified one', async () => {
    const user = await app.userWith('analyst');
    const { email } = user.credentials;
    company.people.set('impostor', { email, email_verified: false });
    expect(await signOn('impostor')).toEqual(refused('unverified_email'));
    expect((await link(user, 'impostor')).error).toBe('unverified_email');
    expect((await signOn(email)).user).toMatchObject({ id: user.id, role: 'analyst' });
  });

  it('drops the password of a stranger who signed up with the address first', async () => {
    const stranger = newCredentials();
    const body = { ...stranger, firstName: 'A', lastName: 'B', acceptTerms: true };
    await app.anonymous.call(routes.signUp, { body });
    expect((await signOn(stranger.email)).user.has_password).toBe(false);
    expect((await app.anonymous.request(routes.login, { body: stranger })).status).toBe(401);
  });

  it('still asks for an enrolled factor', async () => {
    const user = await app.userWith('viewer');
    const { id, totp } = await user.call(routes.enrolFactor, { body: { factor_type: 'totp' } });
    await user.call(routes.verifyFactor, { params: { id }, body: { code: totpCode(totp.secret) } });

    const outcome = await signOn(user.credentials.email);
    expect(outcome.user).toBeUndefined();
    const body = {
      mfa_token: JSON.parse(outcome.mfa).token,
      factor_id: id,
      code: totpCode(totp.secret, 1),
    };
    expect((await app.anonymous.call(routes.verifySignIn, { body })).user.id).toBe(user.id);
  });

  it("refuses an answer that another browser asked for, with or without a sign-on of one's own", async () => {
    const [asker, busy] = [new Visit(), new Visit()];
    const { email } = newCredentials();
    const answer = await asker.go(start('oidc'), email, `${app.url}/api/auth/callback`);
    await busy.go(start('oidc'), email, '/interaction');
    for (const other of [new Visit(), busy])
      expect(await other.outcome(answer)).toEqual(refused('expired'));
    expect((await asker.outcome(answer)).user.email).toBe(email);
  });

  it.each(['//example.com', '/\\example.com', 'https://example.com', '/\t/example.com'])(
    'will not go on to %j',
    async (redirect_to) => {
      const query = { provider: 'oidc', redirect_to };
      expect((await app.anonymous.request(routes.authorize, { query })).status).toBe(400);
    },
  );

  it('makes no account while sign-up is closed, but takes up an invitation', async () => {
    const { email } = newCredentials();
    await app.call(routes.updateSecurityPolicy, { body: { allowSignUp: false } });
    const uninvited = await signOn(email);
    await app.call(routes.inviteUser, { body: { email, role: 'viewer' } });
    const invited = await signOn(email);
    await app.call(routes.updateSecurityPolicy, { body: { allowSignUp: true } });
    expect([uninvited, invited.user.role]).toEqual([refused('sign_up_closed'), 'viewer']);
  });
});

describe('linking', () => {
  it('gives an identity to one account alone', async () => {
    const [user, other] = [await app.userWith('viewer'), await app.userWith('viewer')];
    const { email: elsewhere } = newCredentials();
    expect(await link(user, elsewhere)).toEqual({ next: '/security-settings', linked: 'oidc' });
    expect((await link(other, elsewhere)).error).toBe('linked_elsewhere');
    expect((await signOn(elsewhere)).user.id).toBe(user.id);
  });

  it('keeps the last way in, and keeps out an unlinked identity until it is linked again', async () => {
    const { email, password } = newCredentials();
    const signedOn = await signOn(email);
    expect(await unlink(signedOn)).toEqual([
      409,
      'This is your last way to sign in. Set a password first.',
    ]);
    await signedOn.client.call(routes.changePassword, { body: { password } });
    expect((await unlink(signedOn))[0]).toBe(200);

    expect(await signOn(email)).toEqual(refused('unlinked'));
    await link(signedOn.client, email);
    expect((await signOn(email)).user.id).toBe(signedOn.user.id);
  });
});

describe('GitHub', () => {
  it("goes by the verified primary address, not the profile's", async () => {
    const { email } = newCredentials();
    const profile = { id: 7, login: 'tester', name: null, email: app.administrator.email };
    github.person = { profile, emails: [{ email, primary: true, verified: false }] };
    expect(await new Visit().outcome(start('github'))).toEqual(refused('unverified_email'));
    github.person.emails[0].verified = true;
    expect((await new Visit().outcome(start('github'))).user).toMatchObject({
      email,
      role: 'pending',
      identities: [{ provider: 'github' }],
    });
  });

  it('takes a refusal in the body of a 200 as a refusal', async () => {
    const visit = new Visit();
    const answer = await visit.go(start('github'), '', `${app.url}/api/auth/callback`);
    expect(await visit.outcome(answer.replace('granted', 'stale'))).toEqual(refused('refused'));
  });
});
