import type { Session } from '@guardianx/contracts';
import { deriveKey, hashToken, randomToken } from '@guardianx/credentials';
import { Config } from '@guardianx/platform';
import { Injectable, UnauthorizedException } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { Model } from 'mongoose';
import { createHmac } from 'node:crypto';
import { SigningKeysService } from '../signing-keys/signing-keys.service';
import { toUser, type UserRecord } from '../users/user.schema';
import { UsersService } from '../users/users.service';
import { SessionRecord } from './session.schema';

const accessSeconds = 15 * 60;
const dayMs = 24 * 3600 * 1000;
const lifetimeMs = (rememberMe: boolean) => (rememberMe ? 30 : 1) * dayMs;
/** Two tabs that refresh at once present the same token. Later than this, it was stolen. */
const reuseGraceMs = 30_000;

export interface IssuedSession {
  session: Session & { refresh_token: string };
  /** When a browser should forget the refresh token; undefined means when it closes. */
  rememberUntil: Date | undefined;
}

@Injectable()
export class SessionsService {
  private readonly rotationKey: Buffer;

  constructor(
    @InjectModel(SessionRecord.name) private readonly sessions: Model<SessionRecord>,
    private readonly users: UsersService,
    private readonly signingKeys: SigningKeysService,
    config: Config,
  ) {
    this.rotationKey = deriveKey(config.secret, 'refresh-token');
  }

  async start(user: UserRecord, rememberMe: boolean): Promise<IssuedSession> {
    const token = randomToken();
    const record = await this.sessions.create({
      userId: user._id,
      rememberMe,
      tokenHash: hashToken(token),
      expiresAt: new Date(Date.now() + lifetimeMs(rememberMe)),
    });
    return this.issue(record, user, token);
  }

  async refresh(token: string): Promise<IssuedSession> {
    // The successor is derived, not drawn, so that both of two racing tabs get the same one.
    const next = createHmac('sha256', this.rotationKey).update(token).digest('base64url');
    const presented = hashToken(token);
    const now = new Date();
    await this.sessions.updateOne(
      { tokenHash: presented },
      { tokenHash: hashToken(next), previousTokenHash: presented, rotatedAt: now },
    );

    const record = await this.sessions.findOne({ previousTokenHash: presented }).lean();
    if (record?.rotatedAt && record.expiresAt > now && +now - +record.rotatedAt <= reuseGraceMs) {
      return this.issue(record, await this.users.get(record.userId), next);
    }
    if (record) await this.end(token);
    throw new UnauthorizedException('Authentication required');
  }

  async end(token: string): Promise<void> {
    const presented = hashToken(token);
    await this.sessions.deleteOne({
      $or: [{ tokenHash: presented }, { previousTokenHash: presented }],
    });
  }

  private async issue(
    record: SessionRecord,
    user: UserRecord,
    refreshToken: string,
  ): Promise<IssuedSession> {
    const expiresAt = Math.floor(Date.now() / 1000) + accessSeconds;
    const claims = {
      sub: user._id,
      sid: record._id,
      email: user.email,
      role: user.role,
      exp: expiresAt,
    };
    return {
      session: {
        access_token: await this.signingKeys.sign(claims),
        refresh_token: refreshToken,
        token_type: 'bearer',
        expires_in: accessSeconds,
        expires_at: expiresAt,
        user: toUser(user),
      },
      rememberUntil: record.rememberMe ? record.expiresAt : undefined,
    };
  }
}
