import { actingRole, type AccessEntry, type SecurityPolicy } from '@guardianx/contracts';
import { Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { Model } from 'mongoose';
import { nextRevision, type Change } from '../changes/changes';
import { SessionStore } from '../sessions/session-store';
import { UserRecord } from './user.schema';
import { toUser } from './views';

/** Past this, all of a user's earlier tokens are refused, and the sessions that live on refresh. */
const mostListed = 500;

/** Tells every service what a user's access tokens are worth now. */
@Injectable()
export class Standings {
  constructor(
    @InjectModel(UserRecord.name) private readonly users: Model<UserRecord>,
    private readonly sessions: SessionStore,
  ) {}

  /** The caller saves the user. */
  async announce(user: UserRecord, policy: SecurityPolicy, change: Change): Promise<void> {
    user.revision = nextRevision(user.revision);
    const ended = await this.sessions.justEnded(change.session, user._id);
    change.announce(entryOf(user, policy, ended.get(user._id)));
  }

  announceDeletion({ _id: id, revision }: UserRecord, { announce }: Change): void {
    announce({ kind: 'user', id, revision: nextRevision(revision), role: null, endedSessions: [] });
  }

  async announceAll(policy: SecurityPolicy, { session, announce }: Change): Promise<void> {
    const active = { status: 'active' } as const;
    const options = { session, timestamps: false };
    await this.users.updateMany(active, { $inc: { revision: 1 } }, options);
    await this.users.updateMany(active, { $max: { revision: nextRevision(0) } }, options);
    const ended = await this.sessions.justEnded(session);
    for (const user of await this.users.find(active).session(session).lean())
      announce(entryOf(user, policy, ended.get(user._id)));
  }
}

const entryOf = (user: UserRecord, policy: SecurityPolicy, ended: string[] = []): AccessEntry => ({
  kind: 'user',
  id: user._id,
  revision: user.revision,
  role: actingRole(toUser(user, policy)),
  endedSessions: ended.length > mostListed ? null : ended,
});
