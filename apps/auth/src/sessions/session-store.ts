import { pageOf, type Paging, type Reply, type routes } from '@guardianx/contracts';
import { pageWindow, type SignedIn } from '@guardianx/platform';
import { ForbiddenException, Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import type { ClientSession } from 'mongodb';
import { Model } from 'mongoose';
import { accessTokenMs, fromNow, minuteMs } from '../time';
import { UserRecord } from '../users/user.schema';
import { SessionRecord } from './session.schema';

const recentMs = 15 * minuteMs;

export const live = () => ({ endedAt: { $exists: false }, expiresAt: { $gt: new Date() } });

@Injectable()
export class SessionStore {
  constructor(
    @InjectModel(SessionRecord.name) private readonly records: Model<SessionRecord>,
    @InjectModel(UserRecord.name) private readonly users: Model<UserRecord>,
  ) {}

  findLive(id: string): Promise<SessionRecord | null> {
    return this.records.findOne({ _id: id, ...live() }).lean();
  }

  async list(
    by: SignedIn,
    paging: Paging,
    userId?: string,
  ): Promise<Reply<typeof routes.listSessions>> {
    const filter = { ...live(), ...(userId !== undefined && { userId }) };
    const [records, total] = await Promise.all([
      this.records.find(filter, null, pageWindow(paging)).sort({ createdAt: -1, _id: 1 }).lean(),
      this.records.countDocuments(filter),
    ]);
    const owners = await this.users.find({ _id: records.map((it) => it.userId) }, 'email').lean();
    const emails = new Map(owners.map(({ _id, email }) => [_id, email]));
    const sessions = records.map((record) => ({
      id: record._id,
      user_id: record.userId,
      email: emails.get(record.userId) ?? '',
      current: record._id === by.caller.session?.id,
      method: record.method,
      ip_address: record.address,
      user_agent: record.userAgent,
      created_at: record.createdAt.toISOString(),
      refreshed_at: (record.rotatedAt ?? record.createdAt).toISOString(),
      expires_at: record.expiresAt.toISOString(),
    }));
    return { sessions, ...pageOf(paging, total) };
  }

  /** So that a browser left open is not enough to change how an account is entered. */
  async requireRecentSignIn({ caller }: SignedIn): Promise<void> {
    if (caller.kind === 'service') return;
    const record = await this.findLive(caller.session?.id ?? '');
    if (record && record.createdAt > fromNow(-recentMs)) return;
    throw new ForbiddenException({
      message: 'Please sign in again to do this.',
      details: { reauthenticate: true },
    });
  }

  /** Only for `Accounts`, which announces it. */
  async end(
    session: ClientSession,
    userId: string,
    which: { only: string } | { except: string | undefined },
  ): Promise<number> {
    const _id = 'only' in which ? which.only : { $ne: which.except ?? '' };
    // A minute more, for a token that was being signed just then.
    const ending = { endedAt: new Date(), expiresAt: fromNow(accessTokenMs + minuteMs) };
    return (await this.records.updateMany({ _id, userId, ...live() }, ending, { session }))
      .modifiedCount;
  }

  /** The ids of those whose access tokens may still be in use, by user. */
  async justEnded(session: ClientSession, userId?: string): Promise<Map<string, string[]>> {
    const groups = await this.records
      .aggregate<{ _id: string; ids: string[] }>()
      .match({ endedAt: { $exists: true }, ...(userId && { userId }) })
      .group({ _id: '$userId', ids: { $push: '$_id' } })
      .session(session);
    return new Map(groups.map(({ _id, ids }) => [_id, ids]));
  }
}
