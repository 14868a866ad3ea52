import { limits, type Body, type Reply, type routes } from '@guardianx/contracts';
import type { SignedIn } from '@guardianx/platform';
import { ConflictException, Injectable } from '@nestjs/common';
import { SmsGateway } from '../messages/sms-gateway';
import { SessionStore } from '../sessions/session-store';
import { Accounts } from '../users/accounts';
import { verifiedFactors, type FactorRecord, type UserRecord } from '../users/user.schema';
import { toFactor, toUser } from '../users/views';
import { Codes, factorIn, type Challenge } from './codes';
import { hashRecoveryCode, newRecoveryCodes } from './recovery-codes';
import { enrolmentOf, newTotpKey } from './totp';

const kindNames = { totp: 'An authenticator app', phone: 'A phone' };
const detailsOf = ({ id, kind }: FactorRecord) => ({ factor_id: id, factor_type: kind });

function giveRecoveryCodes(user: UserRecord): string[] {
  const codes = newRecoveryCodes();
  user.recoveryCodeHashes = codes.map(hashRecoveryCode);
  return codes;
}

/** A user's own factors. */
@Injectable()
export class FactorsService {
  constructor(
    private readonly accounts: Accounts,
    private readonly sessions: SessionStore,
    private readonly codes: Codes,
    private readonly sms: SmsGateway,
  ) {}

  /** It replaces an enrolment that was never finished. */
  async enrol(
    by: SignedIn,
    given: Body<typeof routes.enrolFactor>,
  ): Promise<Reply<typeof routes.enrolFactor>> {
    await this.sessions.requireRecentSignIn(by);
    return this.accounts.changeOwn(by, (user) => {
      const others = verifiedFactors(user);
      if (others.length >= limits.factorsPerUser)
        throw new ConflictException(`An account has at most ${limits.factorsPerUser} factors`);
      const { factor_type: kind, friendly_name: name } = given;
      const factor = { id: crypto.randomUUID(), kind, name, createdAt: new Date() };

      if (given.factor_type === 'totp') {
        const key = newTotpKey();
        user.factors = [...others, { ...factor, sealedKey: this.codes.sealTotpKey(key) }];
        return { ...toFactor(factor), totp: enrolmentOf(key, given.issuer, user.email) };
      }
      this.sms.requireSetUp();
      // Anyone can become pending, and could then run up the bill for texts.
      if (user.role === 'pending')
        throw new ConflictException('You can add a phone once your account is approved.');
      const withPhone = { ...factor, phone: given.phone };
      user.factors = [...others, withPhone];
      return toFactor(withPhone);
    });
  }

  challenge(by: SignedIn, id: string): Promise<Challenge> {
    return this.codes.challenge(by, by.caller.id, id, ({ factors }) => factors);
  }

  verify(
    by: SignedIn,
    id: string,
    answer: Body<typeof routes.verifyFactor>,
  ): Promise<Reply<typeof routes.verifyFactor>> {
    return this.codes.checking(by, by.caller.id, async (user, change) => {
      const isFirst = verifiedFactors(user).length === 0;
      const factor = this.codes.take(user.factors, id, answer);
      const details = detailsOf(factor);
      change.audit({ type: factor.verifiedAt ? 'factor_verified' : 'factor_added', details });
      if (!factor.verifiedAt)
        change.tell(`${kindNames[factor.kind]} was added as a second factor.`);
      factor.verifiedAt ??= new Date();

      // The other sessions never passed a factor.
      if (isFirst) await change.endSessions({ except: by.caller.session?.id });
      const recovery_codes = isFirst ? giveRecoveryCodes(user) : undefined;
      return { user: toUser(user, change.policy), recovery_codes };
    });
  }

  async remove(by: SignedIn, id: string): Promise<void> {
    const { verifiedAt } = factorIn((await this.accounts.get(by.caller.id)).factors, id);
    if (verifiedAt) await this.sessions.requireRecentSignIn(by);
    await this.accounts.changeOwn(by, (user, change) => {
      const factor = factorIn(user.factors, id);
      user.factors = user.factors.filter((other) => other.id !== id);
      if (!factor.verifiedAt) return;
      if (verifiedFactors(user).length === 0) {
        if (toUser(user, change.policy).mfa_required)
          throw new ConflictException('Your account must have a second factor. Add another first.');
        user.recoveryCodeHashes = [];
      }
      change.audit({ type: 'factor_removed', details: detailsOf(factor) });
      change.tell(`${kindNames[factor.kind]} was removed as a second factor.`);
    });
  }

  async renewRecoveryCodes(by: SignedIn): Promise<string[]> {
    await this.sessions.requireRecentSignIn(by);
    return this.accounts.changeOwn(by, (user, change) => {
      if (verifiedFactors(user).length === 0)
        throw new ConflictException('Recovery codes stand in for a factor. Add one first.');
      change.audit({ type: 'recovery_codes_renewed' });
      change.tell('Your recovery codes were replaced.');
      return giveRecoveryCodes(user);
    });
  }
}
