import type { Body, routes, SecondStep } from '@guardianx/contracts';
import type { Requester } from '@guardianx/platform';
import { Injectable, UnauthorizedException } from '@nestjs/common';
import { budgets } from '../attempts/budgets';
import { Guesses } from '../attempts/guesses';
import { Codes, type Challenge } from '../factors/codes';
import { Links } from '../links/links';
import { isPassword } from '../passwords/hashing';
import type { SignInManner } from '../sessions/session.schema';
import { SessionsService, type IssuedSession } from '../sessions/sessions.service';
import { Accounts, type AccountChange } from '../users/accounts';
import { verifiedFactors, type UserRecord } from '../users/user.schema';
import { toFactor } from '../users/views';

export type Admission = IssuedSession | { mfa: SecondStep };

const invalid = () => new UnauthorizedException('Invalid email or password.');

function reasonToRefuse(user: UserRecord | null): string {
  if (!user) return 'unknown_account';
  return user.status === 'active' ? 'wrong_password' : user.status;
}

@Injectable()
export class SignInService {
  constructor(
    private readonly accounts: Accounts,
    private readonly sessions: SessionsService,
    private readonly links: Links,
    private readonly codes: Codes,
    private readonly guesses: Guesses,
  ) {}

  async withPassword(by: Requester, given: Body<typeof routes.login>): Promise<Admission> {
    const { email, password, rememberMe } = given;
    const known = await this.accounts.withEmail(email);
    const failure = {
      type: 'login_failed',
      as: { id: known?._id ?? null, name: email },
      details: { method: 'password', reason: reasonToRefuse(known) },
    };
    const budget = budgets.passwords(email, by.address, known?.lastSignInFrom);
    const checked = await this.guesses.check(by, budget, failure, async () => {
      const isRight = await isPassword(password, known?.passwordHash);
      // Anyone can choose an unconfirmed account's password, so being right must reveal nothing.
      if (!isRight || known?.status !== 'active') throw invalid();
      return known;
    });
    return this.accounts.change(by, checked._id, (user, change) => {
      if (user.passwordHash !== checked.passwordHash) throw invalid();
      return this.admit(user, change, { method: 'password', rememberMe });
    });
  }

  /** Every first step ends here, so none gets round a factor. */
  async admit(user: UserRecord, change: AccountChange, signIn: SignInManner): Promise<Admission> {
    const factors = verifiedFactors(user).map(toFactor);
    if (factors.length === 0) return this.sessions.start(user, change, signIn);
    const link = { purpose: 'second-step', userId: user._id, signIn } as const;
    change.audit({ type: 'mfa_requested', details: { method: signIn.method } });
    return { mfa: { token: await this.links.issueToken(change.session, link), factors } };
  }

  async challenge(by: Requester, given: Body<typeof routes.challengeSignIn>): Promise<Challenge> {
    const { userId } = await this.links.find('second-step', given.mfa_token);
    return this.codes.challenge(by, userId, given.factor_id, verifiedFactors);
  }

  async finish(by: Requester, given: Body<typeof routes.verifySignIn>): Promise<IssuedSession> {
    const link = await this.links.find('second-step', given.mfa_token);
    const { signIn = { method: 'password', rememberMe: false } } = link;
    return this.codes.checking(by, link.userId, async (user, change) => {
      await this.links.useUp(change.session, link);
      if (given.factor_id === undefined) {
        this.codes.takeRecoveryCode(user, given.code);
        change.tell(`A recovery code was used. You have ${user.recoveryCodeHashes.length} left.`);
        return this.sessions.start(user, change, signIn, 'recovery_code');
      }
      const { kind } = this.codes.take(verifiedFactors(user), given.factor_id, given);
      return this.sessions.start(user, change, signIn, kind);
    });
  }
}
