import {
  pageOf,
  type Body,
  type ManagedUser,
  type Query,
  type Reply,
  type Role,
  type routes,
} from '@guardianx/contracts';
import { AuditTrail, containing, pageWindow, type SignedIn } from '@guardianx/platform';
import { ConflictException, Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { Model } from 'mongoose';
import { Attempts } from '../attempts/attempts';
import { Links } from '../links/links';
import { letters } from '../messages/letters';
import { Mailer } from '../messages/mailer';
import { PolicyStore } from '../policy/policy-store';
import { ProfileService } from '../profile/profile.service';
import { SessionStore } from '../sessions/session-store';
import { Accounts, type AccountChange } from '../users/accounts';
import { activate, UserRecord } from '../users/user.schema';
import { toManagedUser } from '../users/views';

const taken = () => new ConflictException('That address has an account already.');

/** What an administrator does to accounts. */
@Injectable()
export class UsersService {
  constructor(
    @InjectModel(UserRecord.name) private readonly users: Model<UserRecord>,
    private readonly accounts: Accounts,
    private readonly policies: PolicyStore,
    private readonly sessions: SessionStore,
    private readonly profiles: ProfileService,
    private readonly links: Links,
    private readonly mailer: Mailer,
    private readonly attempts: Attempts,
    private readonly trail: AuditTrail,
  ) {}

  async list(query: Query<typeof routes.listUsers>): Promise<Reply<typeof routes.listUsers>> {
    const { q = '', email, role, status } = query;
    const words = q.split(/\s+/).map((word) => ({
      $or: ['email', 'firstName', 'lastName'].map((field) => ({ [field]: containing(word) })),
    }));
    const filter = {
      ...(email && { email }),
      ...(role && { role }),
      ...(status && { status }),
      $and: words,
    };
    const [records, total, policy] = await Promise.all([
      this.users.find(filter, null, pageWindow(query)).sort({ email: 1 }).lean(),
      this.users.countDocuments(filter),
      this.policies.get(),
    ]);
    return { users: records.map((user) => toManagedUser(user, policy)), ...pageOf(query, total) };
  }

  async invite(
    by: SignedIn,
    { email, role }: Body<typeof routes.inviteUser>,
  ): Promise<Reply<typeof routes.inviteUser>> {
    if (role === 'admin') await this.sessions.requireRecentSignIn(by);
    const known =
      (await this.accounts.create(
        by,
        { email, role, status: 'invited' },
        { type: 'user_created' },
      )) ?? (await this.accounts.withEmail(email));
    if (!known) throw taken();
    const invited = await this.accounts.change(by, known._id, async (user, change) => {
      if (user.status === 'active') throw taken();
      // A sign-up that nobody confirmed may be a stranger's.
      user.set({ role, status: 'invited', passwordHash: undefined, expiresAt: undefined });
      await change.shutOut();
      change.audit({ type: 'user_invited', details: { role } });
      const link = await this.links.issueUrl(change.session, {
        purpose: 'invitation',
        userId: user._id,
      });
      return { user: toManagedUser(user, change.policy), link };
    });
    this.mailer.send(email, letters.invitation(invited.link));
    return invited;
  }

  async setRole(by: SignedIn, id: string, role: Role): Promise<ManagedUser> {
    if (role === 'admin') await this.sessions.requireRecentSignIn(by);
    return this.manage(by, id, async (user, change) => {
      if (role === user.role) return;
      await this.keepAnAdministrator(user, change);
      change.audit({ type: 'role_change', details: { from: user.role, to: role } });
      if (user.status === 'active') change.tell(`Your role is now ${role}.`);
      user.role = role;
    });
  }

  requireFactor(by: SignedIn, id: string, enabled: boolean): Promise<ManagedUser> {
    return this.manage(by, id, (user, { audit }) => {
      user.mfaRequired = enabled;
      audit({ type: 'mfa_settings_change', details: { enabled } });
    });
  }

  confirm(by: SignedIn, id: string): Promise<ManagedUser> {
    return this.manage(by, id, async (user, change) => {
      if (user.status !== 'unconfirmed')
        throw new ConflictException('This account is not waiting to be confirmed.');
      if (user.passwordHash === undefined) {
        throw new ConflictException(
          'This address was signed up with more than one password. Send an invitation instead.',
        );
      }
      activate(user);
      await change.shutOut();
      change.audit({ type: 'email_confirmed' });
    });
  }

  async removeFactors(by: SignedIn, id: string): Promise<ManagedUser> {
    await this.sessions.requireRecentSignIn(by);
    return this.manage(by, id, async (user, change) => {
      user.factors = [];
      user.recoveryCodeHashes = [];
      await change.endSessions({ except: undefined });
      change.audit({ type: 'factors_reset' });
      change.tell('An administrator removed your second factors.');
    });
  }

  delete(by: SignedIn, id: string): Promise<void> {
    return this.accounts.change(by, id, async (user, change) => {
      await this.keepAnAdministrator(user, change);
      await change.shutOut();
      await this.profiles.dropAvatar(user, change.session);
      await user.deleteOne({ session: change.session });
      user.$isDeleted(true);
      change.audit({ type: 'user_deleted', details: { role: user.role } });
    });
  }

  async clearLockouts(by: SignedIn): Promise<void> {
    await this.trail.record(by, { type: 'lockouts_cleared' });
    await this.attempts.forget();
  }

  private manage(
    by: SignedIn,
    id: string,
    edit: (user: UserRecord, change: AccountChange) => void | Promise<void>,
  ): Promise<ManagedUser> {
    return this.accounts.change(by, id, async (user, change) => {
      await edit(user, change);
      return toManagedUser(user, change.policy);
    });
  }

  private async keepAnAdministrator(
    leaving: UserRecord,
    { session }: AccountChange,
  ): Promise<void> {
    if (leaving.role !== 'admin') return;
    // Or two who demote each other at once would each see the other remain.
    await this.policies.take(session);
    const others = { role: 'admin', status: 'active', _id: { $ne: leaving._id } } as const;
    if (!(await this.users.exists(others).session(session)))
      throw new ConflictException('The last administrator cannot be removed. Make another first.');
  }
}
