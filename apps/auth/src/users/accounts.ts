import { actingRole, type SecurityPolicy, type User } from '@guardianx/contracts';
import { isDuplicateKey, type Deed, type Requester, type SignedIn } from '@guardianx/platform';
import { Injectable, NotFoundException, UnauthorizedException } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { Model } from 'mongoose';
import { Changes, type Change } from '../changes/changes';
import { Links } from '../links/links';
import { letters } from '../messages/letters';
import { Mailer } from '../messages/mailer';
import { PolicyStore } from '../policy/policy-store';
import { SessionStore } from '../sessions/session-store';
import { Standings } from './standings';
import { UserRecord, type UserDocument } from './user.schema';
import { toUser } from './views';

export interface AccountChange extends Change {
  policy: SecurityPolicy;
  /** Gives how many there were. */
  endSessions: (which: { only: string } | { except: string | undefined }) => Promise<number>;
  /** Ends all sessions but `except`, and every link and sign-in that is under way. */
  shutOut: (except?: string) => Promise<void>;
  /** Mails the user a sentence, once the change is committed. */
  tell: (notice: string) => void;
}

type Edit<T> = (user: UserDocument, change: AccountChange) => T | Promise<T>;

/** The one way to change an account, so that no change goes unannounced. */
@Injectable()
export class Accounts {
  constructor(
    @InjectModel(UserRecord.name) private readonly users: Model<UserRecord>,
    private readonly changes: Changes,
    private readonly policies: PolicyStore,
    private readonly sessions: SessionStore,
    private readonly standings: Standings,
    private readonly links: Links,
    private readonly mailer: Mailer,
  ) {}

  async anyExists(): Promise<boolean> {
    return (await this.users.exists({})) !== null;
  }

  async get(id: string): Promise<UserRecord> {
    const user = await this.users.findById(id).lean();
    if (!user) throw new UnauthorizedException('Authentication required');
    return user;
  }

  withEmail(email: string): Promise<UserRecord | null> {
    return this.users.findOne({ email }).lean();
  }

  withIdentity(subject: string): Promise<UserRecord | null> {
    return this.users.findOne({ 'identities.subject': subject }).lean();
  }

  async view(user: UserRecord): Promise<User> {
    return toUser(user, await this.policies.get());
  }

  /** Gives undefined if the address has an account already. */
  async create(
    by: Requester,
    fields: Pick<UserRecord, 'email' | 'status' | 'role'> & Partial<UserRecord>,
    deed: Deed,
  ): Promise<UserRecord | undefined> {
    try {
      return await this.changes.make(by, async ({ session, audit }) => {
        const user = await new this.users(fields).save({ session });
        audit(concerning(user, by, deed));
        return user;
      });
    } catch (error) {
      if (isDuplicateKey(error)) return undefined;
      throw error;
    }
  }

  changeOwn<T>(by: SignedIn, edit: Edit<T>): Promise<T> {
    return this.change(by, by.caller.id, edit);
  }

  /** Changes to one account happen one at a time, so `edit` can rely on what it reads there. */
  async change<T>(by: Requester, id: string, edit: Edit<T>): Promise<T> {
    const { result, email, notices } = await this.changes.make(by, async (change) => {
      const { session } = change;
      const user = await this.users.findByIdAndUpdate(
        id,
        { $inc: { changeCount: 1 } },
        { session, returnDocument: 'after', timestamps: false },
      );
      if (!user) throw new NotFoundException('User not found');
      const policy = await this.policies.get(session);
      const roleBefore = actingRole(toUser(user, policy));

      const notices: string[] = [];
      let ended = 0;
      const endSessions: AccountChange['endSessions'] = async (which) => {
        const count = await this.sessions.end(session, id, which);
        ended += count;
        return count;
      };
      const result = await edit(user, {
        ...change,
        policy,
        endSessions,
        shutOut: async (except) => {
          await endSessions({ except });
          await this.links.revokeAll(session, id);
        },
        audit: (deed) => change.audit(concerning(user, by, deed)),
        tell: (notice) => notices.push(notice),
      });

      if (user.$isDeleted()) {
        this.standings.announceDeletion(user, change);
      } else {
        if (ended > 0 || actingRole(toUser(user, policy)) !== roleBefore)
          await this.standings.announce(user, policy, change);
        await user.save({ session });
      }
      return { result, email: user.email, notices };
    });
    for (const notice of notices) this.mailer.send(email, letters.notice(notice, by.address));
    return result;
  }
}

/** With no token the user is who acted. When another acts, the entry says on whom. */
function concerning({ _id: id, email }: UserRecord, { caller }: Requester, deed: Deed): Deed {
  if (!caller) return { as: { id, name: email }, ...deed };
  if (caller.id === id) return deed;
  return { ...deed, details: { account: email, account_id: id, ...deed.details } };
}
