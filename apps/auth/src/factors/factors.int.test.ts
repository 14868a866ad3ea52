import { routes } from '@guardianx/contracts';
import {
  behindProxy,
  eventually,
  MailServer,
  openDatabase,
  openStream,
  startInstance,
  startStandIn,
  totpCode,
} from '@guardianx/testing';

let app, mail, sms, db, close;
let smsStatus = 201;
beforeAll(async () => {
  mail = await MailServer.start();
  sms = await startStandIn((_call, response) => void response.writeHead(smsStatus).end());
  const gateway = {
    GUARDIANX_SMS_URL: sms.url,
    GUARDIANX_SMS_AUTHORIZATION: 'Basic dGVzdA==',
    GUARDIANX_SMS_FORMAT: 'form',
    GUARDIANX_SMS_FIELDS: 'From=GuardianX&To={to}&Body={text}',
  };
  app = await startInstance({ env: { ...behindProxy, ...mail.env, ...gateway } });
  ({ db, close } = await openDatabase(`${app.namespace}-auth`));
});
afterAll(() => Promise.all([close(), app.dispose(), mail.close(), sms.close()]));

const visitor = () => app.anonymous.from();
const wrongCode = [400, 'That code is not right, or was used already.'];

/** Enrolment spends the current step's code, so tests sign in with the next one's. */
async function enrolApp(user) {
  const { id, totp } = await user.call(routes.enrolFactor, { body: { factor_type: 'totp' } });
  const code = totpCode(totp.secret);
  const { recovery_codes } = await user.call(routes.verifyFactor, {
    params: { id },
    body: { code },
  });
  return { id, key: totp.secret, code, recoveryCodes: recovery_codes };
}

async function firstStep(credentials) {
  const response = await visitor().request(routes.login, { body: credentials });
  const answer = await response.json();
  expect([response.status, answer.access_token]).toEqual([401, undefined]);
  return answer.mfa.token;
}
const secondStep = async (user, answer) => ({
  body: { mfa_token: await firstStep(user.credentials), ...answer },
});

describe('an authenticator app', () => {
  it('counts only once it is verified, and its key is stored sealed', async () => {
    const user = await app.userWith('viewer');
    const { id, totp } = await user.call(routes.enrolFactor, { body: { factor_type: 'totp' } });
    expect(totp.uri).toMatch(new RegExp(`^otpauth://totp/GuardianX:.*secret=${totp.secret}`));
    const other = await visitor().call(routes.login, { body: user.credentials });

    const verifying = (code) => ({ params: { id }, body: { code } });
    for (const code of [totpCode(totp.secret, 3), totpCode(totp.secret, -2), 'éééééé'])
      expect(await user.failure(routes.verifyFactor, verifying(code))).toEqual(wrongCode);
    const { recovery_codes } = await user.call(
      routes.verifyFactor,
      verifying(totpCode(totp.secret)),
    );

    await firstStep(user.credentials);
    const body = { refresh_token: other.refresh_token };
    expect((await visitor().request(routes.refresh, { body })).status).toBe(401);
    const stored = JSON.stringify(await db.collection('users').findOne({ _id: user.id }));
    for (const secret of [totp.secret, ...recovery_codes]) expect(stored).not.toContain(secret);
    await mail.next(user.credentials.email, 'was added as a second factor');
  });

  it('takes a code once, even from several sign-ins at a time', async () => {
    const user = await app.userWith('viewer');
    const { id: factor_id, key, code: spent } = await enrolApp(user);
    const again = await secondStep(user, { factor_id, code: spent });
    expect(await visitor().failure(routes.verifySignIn, again)).toEqual(wrongCode);

    const answer = { factor_id, code: totpCode(key, 1) };
    const steps = await Promise.all([1, 2, 3].map(() => secondStep(user, answer)));
    const racing = await Promise.all(
      steps.map((step) => visitor().request(routes.verifySignIn, step)),
    );
    expect(racing.map(({ status }) => status).sort()).toEqual([200, 400, 400]);
  });

  it('stops guessing at ten codes, however often the password is given', async () => {
    const user = await app.userWith('viewer');
    const { id: factor_id, key } = await enrolApp(user);
    for (let guess = 0; guess < 10; guess++) {
      const step = await secondStep(user, { factor_id, code: 'wrong' });
      expect(await visitor().failure(routes.verifySignIn, step)).toEqual(wrongCode);
    }
    const right = await secondStep(user, { factor_id, code: totpCode(key, 1) });
    expect((await visitor().failure(routes.verifySignIn, right))[0]).toBe(429);
  });
});

it('takes each recovery code once, however it is typed, and none after a renewal', async () => {
  const user = await app.userWith('viewer');
  const [first, second] = (await enrolApp(user)).recoveryCodes;
  const step = await secondStep(user, { code: first.toLowerCase().replaceAll('-', ' ') });
  expect((await visitor().call(routes.verifySignIn, step)).user.recovery_codes_left).toBe(9);
  const sameStep = { body: { ...step.body, code: second } };
  expect((await visitor().failure(routes.verifySignIn, sameStep))[0]).toBe(410);
  expect(
    await visitor().failure(routes.verifySignIn, await secondStep(user, { code: first })),
  ).toEqual(wrongCode);

  await user.call(routes.renewRecoveryCodes);
  expect(
    await visitor().failure(routes.verifySignIn, await secondStep(user, { code: second })),
  ).toEqual(wrongCode);
});

describe('a phone', () => {
  const lastText = () => Object.fromEntries(new URLSearchParams(sms.calls.at(-1).body));
  const answerTo = ({ id }) => ({ challenge_id: id, code: lastText().Body.slice(0, 6) });
  const enrolPhone = (user) =>
    user.call(routes.enrolFactor, { body: { factor_type: 'phone', phone: '+1 (555) 555-0100' } });

  it('is sent codes through the gateway, and only the newest works, once', async () => {
    const user = await app.userWith('viewer');
    const { id } = await enrolPhone(user);
    const challenge = await user.call(routes.challengeFactor, { params: { id }, body: {} });
    expect(lastText()).toMatchObject({ From: 'GuardianX', To: '+15555550100' });
    expect(sms.calls.at(-1).headers.authorization).toBe('Basic dGVzdA==');
    await user.call(routes.verifyFactor, { params: { id }, body: answerTo(challenge) });

    const { body } = await secondStep(user, { factor_id: id });
    const older = answerTo(await visitor().call(routes.challengeSignIn, { body }));
    const newer = answerTo(await visitor().call(routes.challengeSignIn, { body }));
    expect(await visitor().failure(routes.verifySignIn, { body: { ...body, ...older } })).toEqual(
      wrongCode,
    );
    await visitor().call(routes.verifySignIn, { body: { ...body, ...newer } });
    const again = await secondStep(user, { factor_id: id, ...newer });
    expect(await visitor().failure(routes.verifySignIn, again)).toEqual(wrongCode);
  });

  it('says when the gateway fails, and is sent five texts at most', async () => {
    const user = await app.userWith('viewer');
    const challenge = { params: { id: (await enrolPhone(user)).id }, body: {} };
    smsStatus = 500;
    const failure = await user.failure(routes.challengeFactor, challenge);
    smsStatus = 201;
    expect(failure).toEqual([502, 'The code could not be sent. Please try again later.']);
    for (let text = 2; text <= 5; text++) await user.call(routes.challengeFactor, challenge);
    expect((await user.failure(routes.challengeFactor, challenge))[0]).toBe(429);
  });
});

describe('nothing gets round a factor:', () => {
  let user, factor;
  beforeAll(async () => {
    user = await app.userWith('admin');
    factor = await enrolApp(user);
  });

  it('not the token of a half-done sign-in', async () => {
    const token = await firstStep(user.credentials);
    for (const route of [
      routes.getUser,
      routes.listEvents,
      routes.listAlerts,
      routes.listAuditLogs,
    ])
      expect((await app.as(token).request(route)).status).toBe(401);
    await expect(openStream(app.url, token)).rejects.toThrow('Authentication required');
    expect(
      (await visitor().request(routes.refresh, { body: { refresh_token: token } })).status,
    ).toBe(401);
    const body = { token, password: user.credentials.password };
    expect((await visitor().request(routes.resetPassword, { body })).status).toBe(410);
  });

  it("not another user's factor, nor one that was never verified", async () => {
    const strangers = await enrolApp(await app.userWith('viewer'));
    const unverified = await user.call(routes.enrolFactor, { body: { factor_type: 'totp' } });
    for (const { id, key } of [strangers, { id: unverified.id, key: unverified.totp.secret }]) {
      const step = await secondStep(user, { factor_id: id, code: totpCode(key, 1) });
      expect(await visitor().failure(routes.verifySignIn, step)).toEqual([404, 'Factor not found']);
    }
  });

  it('not a browser that was left open', async () => {
    const createdAt = new Date(Date.now() - 16 * 60_000);
    await db.collection('sessions').updateMany({ userId: user.id }, { $set: { createdAt } });
    for (const [route, input] of [
      [routes.removeFactor, { params: { id: factor.id } }],
      [routes.removeUserFactors, { params: { id: user.id } }],
      [routes.enrolFactor, { body: { factor_type: 'totp' } }],
      [routes.renewRecoveryCodes],
    ])
      expect(await user.failure(route, input)).toEqual([403, 'Please sign in again to do this.']);
  });

  it('not a password reset', async () => {
    const { email, password } = user.credentials;
    await visitor().call(routes.forgotPassword, { body: { email } });
    const { token } = await mail.next(email, 'Reset your');
    expect(await visitor().call(routes.resetPassword, { body: { token, password } })).toEqual({
      success: true,
    });
    await firstStep(user.credentials);
  });
});

it('lets a user remove their factor, and an administrator a lost one', async () => {
  const user = await app.userWith('viewer');
  await user.call(routes.removeFactor, { params: { id: (await enrolApp(user)).id } });
  const signedIn = () => visitor().call(routes.login, { body: user.credentials });
  expect((await signedIn()).user).toMatchObject({ factors: [], recovery_codes_left: 0 });

  await enrolApp(user);
  await app.call(routes.removeUserFactors, { params: { id: user.id } });
  expect((await signedIn()).user).toMatchObject({ factors: [], recovery_codes_left: 0 });
});

it.each([
  [
    'one user',
    ({ id }) => app.call(routes.setUserMfa, { params: { id }, body: { enabled: true } }),
  ],
  ['everyone', () => app.call(routes.updateSecurityPolicy, { body: { requireMfa: true } })],
])('can be required of %s, who may then do nothing but enrol one', async (_who, requireOf) => {
  const user = await app.userWith('analyst');
  const soonReads = (status) =>
    eventually(async () => expect((await user.request(routes.listEvents)).status).toBe(status));
  await requireOf(user);
  await soonReads(403);
  const { id } = await enrolApp(user);
  await soonReads(200);
  expect(await user.failure(routes.removeFactor, { params: { id } })).toEqual([
    409,
    'Your account must have a second factor. Add another first.',
  ]);
});
