import type { Reply, routes } from '@guardianx/contracts';
import { deriveKey, sameToken, seal, unseal } from '@guardianx/credentials';
import { Config, type Requester } from '@guardianx/platform';
import { BadRequestException, Injectable, NotFoundException } from '@nestjs/common';
import { createHmac, randomInt } from 'node:crypto';
import { Attempts } from '../attempts/attempts';
import { budgets } from '../attempts/budgets';
import { Guesses } from '../attempts/guesses';
import { SmsGateway } from '../messages/sms-gateway';
import { fromNow, minuteMs } from '../time';
import { Accounts, type AccountChange } from '../users/accounts';
import type { FactorRecord, UserRecord } from '../users/user.schema';
import { hashRecoveryCode } from './recovery-codes';
import { stepOf } from './totp';

export type Challenge = Reply<typeof routes.challengeFactor>;
interface Answer {
  code: string;
  challenge_id?: string;
}

const phoneCodeMs = 5 * minuteMs;

const wrongCode = () => new BadRequestException('That code is not right, or was used already.');

export function factorIn(factors: FactorRecord[], id: string): FactorRecord {
  const factor = factors.find((it) => it.id === id);
  if (!factor) throw new NotFoundException('Factor not found');
  return factor;
}

/** Sends and checks the codes of factors, at enrolment and at sign-in alike. Each works once. */
@Injectable()
export class Codes {
  private readonly sealingKey: Buffer;
  private readonly hashingKey: Buffer;

  constructor(
    private readonly accounts: Accounts,
    private readonly attempts: Attempts,
    private readonly guesses: Guesses,
    private readonly sms: SmsGateway,
    config: Config,
  ) {
    this.sealingKey = deriveKey(config.secret, 'totp-keys');
    this.hashingKey = deriveKey(config.secret, 'phone-codes');
  }

  sealTotpKey(key: string): string {
    return seal(this.sealingKey, key);
  }

  /** A new code for a phone replaces the one that was waiting. */
  async challenge(
    by: Requester,
    userId: string,
    factorId: string,
    among: (user: UserRecord) => FactorRecord[],
  ): Promise<Challenge> {
    const [id, expiresAt] = [crypto.randomUUID(), fromNow(phoneCodeMs)];
    const { phone } = factorIn(among(await this.accounts.get(userId)), factorId);
    if (phone !== undefined) {
      await this.attempts.spend(budgets.texts(userId));
      const code = String(randomInt(1_000_000)).padStart(6, '0');
      await this.accounts.change(by, userId, (user, { audit }) => {
        const factor = factorIn(among(user), factorId);
        factor.codeHash = this.hashOf({ code, challenge_id: id });
        factor.codeExpiresAt = expiresAt;
        audit({ type: 'phone_code_requested', details: { factor_id: factorId } });
      });
      await this.sms.send(phone, `${code} is your GuardianX code. It works for 5 minutes.`);
    }
    return { id, expires_at: Math.floor(+expiresAt / 1000) };
  }

  /** Changes an account on the strength of a code, which `edit` must take. */
  async checking<T>(
    by: Requester,
    userId: string,
    edit: (user: UserRecord, change: AccountChange) => Promise<T>,
  ): Promise<T> {
    const { email } = await this.accounts.get(userId);
    const as = { id: userId, name: email };
    const failure = { type: 'mfa_failed', as, details: { reason: 'wrong_code' } };
    return this.guesses.check(by, budgets.codes(userId), failure, () =>
      this.accounts.change(by, userId, edit),
    );
  }

  take(factors: FactorRecord[], factorId: string, given: Answer): FactorRecord {
    const factor = factorIn(factors, factorId);
    const code = given.code.replace(/\s/g, '');
    if (factor.kind === 'totp') this.takeAppCode(factor, code);
    else this.takePhoneCode(factor, { ...given, code });
    return factor;
  }

  takeRecoveryCode(user: UserRecord, code: string): void {
    const hash = hashRecoveryCode(code);
    if (!user.recoveryCodeHashes.includes(hash)) throw wrongCode();
    user.recoveryCodeHashes = user.recoveryCodeHashes.filter((other) => other !== hash);
  }

  private takeAppCode(factor: FactorRecord, code: string): void {
    const key = unseal(this.sealingKey, factor.sealedKey ?? '');
    if (key === undefined) {
      throw new BadRequestException(
        "This app's key was lost when the installation's secret changed. Use a recovery code.",
      );
    }
    const step = stepOf(key, code, Date.now());
    if (step === undefined || step <= (factor.lastStep ?? 0)) throw wrongCode();
    factor.lastStep = step;
  }

  private takePhoneCode(factor: FactorRecord, given: Answer): void {
    const { codeHash = '', codeExpiresAt = 0 } = factor;
    if (+codeExpiresAt < Date.now() || !sameToken(codeHash, this.hashOf(given))) throw wrongCode();
    factor.codeHash = factor.codeExpiresAt = undefined;
  }

  /** Keyed, since a plain hash of six digits hides nothing. */
  private hashOf({ code, challenge_id = '' }: Answer): string {
    return createHmac('sha256', this.hashingKey)
      .update(JSON.stringify([challenge_id, code]))
      .digest('hex');
  }
}
