import type { Body, routes } from '@guardianx/contracts';
import { AuditTrail, type Requester } from '@guardianx/platform';
import { ForbiddenException, Injectable } from '@nestjs/common';
import { Attempts } from '../attempts/attempts';
import { budgets } from '../attempts/budgets';
import { Links } from '../links/links';
import { letters } from '../messages/letters';
import { Mailer } from '../messages/mailer';
import { hashNewPassword, isPassword } from '../passwords/hashing';
import { PolicyStore } from '../policy/policy-store';
import { dayMs, fromNow } from '../time';
import { Accounts } from '../users/accounts';
import { activate } from '../users/user.schema';

const unconfirmedMs = 7 * dayMs;

@Injectable()
export class SignUpService {
  constructor(
    private readonly accounts: Accounts,
    private readonly policies: PolicyStore,
    private readonly links: Links,
    private readonly mailer: Mailer,
    private readonly attempts: Attempts,
    private readonly trail: AuditTrail,
  ) {}

  /** Not before the first administrator, whose link works only while there is no account. */
  async isOpen(): Promise<boolean> {
    return (await this.policies.get()).allowSignUp && (await this.accounts.anyExists());
  }

  async signUp(by: Requester, given: Body<typeof routes.signUp>): Promise<void> {
    const { email, firstName, lastName } = given;
    if (!(await this.isOpen()))
      throw new ForbiddenException('New accounts are by invitation. Ask an administrator.');
    const signUp = { firstName, lastName, passwordHash: await hashNewPassword(given.password) };
    await this.attempts.spend(budgets.letters(email, by.address));

    const expiresAt = fromNow(unconfirmedMs);
    const fields = { ...signUp, email, role: 'pending', status: 'unconfirmed', expiresAt } as const;
    const known =
      (await this.accounts.create(by, fields, { type: 'signup' })) ??
      (await this.accounts.withEmail(email));
    const isSamePerson = await isPassword(given.password, known?.passwordHash);

    const link =
      known &&
      (await this.accounts.change(by, known._id, (user, { session }) => {
        if (user.status !== 'unconfirmed') return undefined;
        user.expiresAt = expiresAt;
        // One of the two may be a stranger, and only a link, which has its own password, tells which.
        if (!isSamePerson) user.passwordHash = undefined;
        return this.links.issueUrl(session, { purpose: 'confirm', userId: user._id, signUp });
      }));
    this.mailer.send(email, link ? letters.confirm(link) : letters.signedUpAgain());
    if (!link) {
      const [as, details] = [{ id: null, name: email }, { reason: 'account_exists' }];
      await this.trail.record(by, { type: 'signup', as, details, failed: true });
    }
  }

  async confirm(by: Requester, token: string): Promise<void> {
    const link = await this.links.find('confirm', token);
    await this.accounts.change(by, link.userId, async (user, change) => {
      await this.links.useUp(change.session, link);
      activate(user.set({ ...link.signUp }));
      await change.shutOut();
      change.audit({ type: 'email_confirmed' });
    });
  }

  async acceptInvitation(
    by: Requester,
    given: Body<typeof routes.acceptInvitation>,
  ): Promise<void> {
    const { token, firstName, lastName, password } = given;
    const link = await this.links.find('invitation', token);
    const passwordHash = await hashNewPassword(password);
    await this.accounts.change(by, link.userId, async (user, change) => {
      await this.links.useUp(change.session, link);
      activate(user.set({ firstName, lastName, passwordHash }));
      await change.shutOut();
      change.audit({ type: 'invitation_accepted', details: { role: user.role } });
    });
  }
}
