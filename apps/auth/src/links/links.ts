import { hashToken, randomToken } from '@guardianx/credentials';
import { Config } from '@guardianx/platform';
import { GoneException, Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import type { ClientSession } from 'mongodb';
import { Model } from 'mongoose';
import { dayMs, fromNow, minuteMs } from '../time';
import { LinkRecord, type Purpose } from './link.schema';

const lifetimes: Record<Purpose, number> = {
  confirm: dayMs,
  reset: 30 * minuteMs,
  invitation: 7 * dayMs,
  'second-step': 10 * minuteMs,
};

const spent = (purpose: Purpose) =>
  new GoneException(
    purpose === 'second-step'
      ? 'This sign-in has expired. Please sign in again.'
      : 'This link has expired, or was used already.',
  );

type NewLink = Pick<LinkRecord, 'purpose' | 'userId' | 'signUp' | 'signIn'>;

@Injectable()
export class Links {
  constructor(
    @InjectModel(LinkRecord.name) private readonly records: Model<LinkRecord>,
    private readonly config: Config,
  ) {}

  async issueToken(session: ClientSession, link: NewLink): Promise<string> {
    const token = randomToken();
    const expiresAt = fromNow(lifetimes[link.purpose]);
    await new this.records({ _id: hashToken(token), expiresAt, ...link }).save({ session });
    return token;
  }

  /** The token is in the fragment, which a browser sends to no server and so to no access log. */
  async issueUrl(session: ClientSession, link: NewLink): Promise<string> {
    const token = await this.issueToken(session, link);
    return `${this.config.publicUrl}/auth/${link.purpose}#token=${token}`;
  }

  async find(purpose: Purpose, token: string): Promise<LinkRecord> {
    const link = await this.records
      .findOne({ _id: hashToken(token), purpose, expiresAt: { $gt: new Date() } })
      .lean();
    if (!link) throw spent(purpose);
    return link;
  }

  async useUp(session: ClientSession, { _id, purpose }: LinkRecord): Promise<void> {
    const { deletedCount } = await this.records.deleteOne({ _id }, { session });
    if (deletedCount === 0) throw spent(purpose);
  }

  async revokeAll(session: ClientSession, userId: string): Promise<void> {
    await this.records.deleteMany({ userId }, { session });
  }
}
