import type { Body, routes } from '@guardianx/contracts';
import { AuditTrail, type Requester, type SignedIn } from '@guardianx/platform';
import { BadRequestException, ConflictException, Injectable } from '@nestjs/common';
import { Attempts } from '../attempts/attempts';
import { budgets } from '../attempts/budgets';
import { Guesses } from '../attempts/guesses';
import { Links } from '../links/links';
import { letters } from '../messages/letters';
import { Mailer } from '../messages/mailer';
import { SessionStore } from '../sessions/session-store';
import { Accounts } from '../users/accounts';
import { activate } from '../users/user.schema';
import { hashNewPassword, isPassword } from './hashing';

const wrongPassword = () => new BadRequestException('Your current password is not right.');

@Injectable()
export class PasswordsService {
  constructor(
    private readonly accounts: Accounts,
    private readonly sessions: SessionStore,
    private readonly links: Links,
    private readonly mailer: Mailer,
    private readonly attempts: Attempts,
    private readonly guesses: Guesses,
    private readonly trail: AuditTrail,
  ) {}

  async forgot(by: Requester, email: string): Promise<void> {
    await this.attempts.spend(budgets.letters(email, by.address));
    const user = await this.accounts.withEmail(email);
    if (user && user.status !== 'invited') {
      await this.sendResetLink(by, user._id);
      return;
    }
    const as = { id: null, name: email };
    await this.trail.record(by, { type: 'password_reset_requested', as, failed: true });
  }

  async sendResetLink(by: Requester, userId: string): Promise<string> {
    const { email, link } = await this.accounts.change(by, userId, async (user, change) => {
      if (user.status === 'invited')
        throw new ConflictException(
          'This user has yet to accept the invitation. Invite them again.',
        );
      change.audit({ type: 'password_reset_requested' });
      const link = await this.links.issueUrl(change.session, { purpose: 'reset', userId });
      return { email: user.email, link };
    });
    this.mailer.send(email, letters.reset(link));
    return link;
  }

  /** It starts no session, so the next sign-in still asks for a factor. */
  async reset(
    by: Requester,
    { token, password }: Body<typeof routes.resetPassword>,
  ): Promise<void> {
    const link = await this.links.find('reset', token);
    const passwordHash = await hashNewPassword(password);
    const email = await this.accounts.change(by, link.userId, async (user, change) => {
      await this.links.useUp(change.session, link);
      user.passwordHash = passwordHash;
      activate(user);
      await change.shutOut();
      change.audit({ type: 'password_reset' });
      change.tell('Your password was reset.');
      return user.email;
    });
    await this.attempts.forget(budgets.ownPassword(email, by.address));
  }

  async change(by: SignedIn, given: Body<typeof routes.changePassword>): Promise<void> {
    const { email, passwordHash: oldHash, lastSignInFrom } = await this.accounts.get(by.caller.id);
    if (oldHash === undefined) {
      await this.sessions.requireRecentSignIn(by);
    } else {
      const budget = budgets.passwords(email, by.address, lastSignInFrom);
      await this.guesses.check(by, budget, { type: 'password_change' }, async () => {
        if (!(await isPassword(given.currentPassword ?? '', oldHash))) throw wrongPassword();
      });
    }
    const passwordHash = await hashNewPassword(given.password);
    await this.accounts.changeOwn(by, async (user, change) => {
      if (user.passwordHash !== oldHash) throw wrongPassword();
      user.passwordHash = passwordHash;
      await change.shutOut(by.caller.session?.id);
      change.audit({ type: 'password_change' });
      change.tell('Your password was changed.');
    });
  }
}
