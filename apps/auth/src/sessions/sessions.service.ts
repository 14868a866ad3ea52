import { actingRole, type Session, type User } from '@guardianx/contracts';
import { deriveKey, hashToken, randomToken } from '@guardianx/credentials';
import { Config, type Deed, type Requester, type SignedIn } from '@guardianx/platform';
import { Injectable, NotFoundException, UnauthorizedException } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { Model } from 'mongoose';
import { createHmac } from 'node:crypto';
import { SigningKeysService } from '../signing-keys/signing-keys.service';
import { accessTokenMs, dayMs, fromNow } from '../time';
import { Accounts, type AccountChange } from '../users/accounts';
import type { UserRecord } from '../users/user.schema';
import { toUser } from '../users/views';
import { live, SessionStore } from './session-store';
import { SessionRecord, type SignInManner } from './session.schema';

const lifetimeMs = (rememberMe: boolean) => (rememberMe ? 30 : 1) * dayMs;
/** Two tabs that refresh at once present the same token. Later than this, it was stolen. */
const reuseGraceMs = 30_000;

/** All of a session's refresh tokens begin with its first, so even an old one is recognised. */
const familyOf = (token: string) => token.replace(/\..*/s, '');

const signedOut = () => new UnauthorizedException('Authentication required');

export interface IssuedSession {
  session: Session & { refresh_token: string };
  /** When a browser should forget the refresh token; undefined means when it closes. */
  rememberUntil: Date | undefined;
}

@Injectable()
export class SessionsService {
  private readonly rotationKey: Buffer;

  constructor(
    @InjectModel(SessionRecord.name) private readonly records: Model<SessionRecord>,
    private readonly store: SessionStore,
    private readonly accounts: Accounts,
    private readonly signingKeys: SigningKeysService,
    config: Config,
  ) {
    this.rotationKey = deriveKey(config.secret, 'refresh-token');
  }

  /** Only for a user who has passed every step. `factor` is the kind that the second one used. */
  async start(
    user: UserRecord,
    { by, session, policy, audit }: AccountChange,
    { method, rememberMe }: SignInManner,
    factor?: string,
  ): Promise<IssuedSession> {
    const token = randomToken();
    const record = await new this.records({
      userId: user._id,
      method,
      rememberMe,
      address: by.address,
      userAgent: by.userAgent,
      tokenHash: hashToken(token),
      expiresAt: fromNow(lifetimeMs(rememberMe)),
    }).save({ session });
    user.lastSignInAt = new Date();
    user.lastSignInFrom = by.address;
    audit({ type: 'login', details: { method, factor, session_id: record._id } });
    return this.issue(record, toUser(user, policy), user.revision, token);
  }

  async refresh(by: Requester, token: string): Promise<IssuedSession> {
    const known = await this.withToken(token);
    // No access token may outlive its session, which could then no longer be ended.
    if (!known || known.expiresAt < fromNow(accessTokenMs)) throw signedOut();
    const user = await this.accounts.get(known.userId);

    // The successor is derived, not drawn, so that both of two racing tabs get the same one.
    const family = familyOf(token);
    const next = `${family}.${createHmac('sha256', this.rotationKey).update(token).digest('base64url')}`;
    const previousTokenHash = hashToken(token);
    await this.records.updateOne(
      { tokenHash: previousTokenHash },
      {
        tokenHash: hashToken(next),
        previousTokenHash,
        familyHash: hashToken(family),
        rotatedAt: new Date(),
        address: by.address,
        userAgent: by.userAgent,
      },
    );

    const record = await this.records
      .findOne({ previousTokenHash, rotatedAt: { $gte: fromNow(-reuseGraceMs) }, ...live() })
      .lean();
    if (record) return this.issue(record, await this.accounts.view(user), user.revision, next);
    await this.end(by, known, { type: 'refresh_token_reused', failed: true });
    throw signedOut();
  }

  async signOut(by: Requester, token: string): Promise<void> {
    const record = await this.withToken(token);
    if (record) await this.end(by, record, { type: 'logout' });
  }

  /** With `ownerId`, only a session of that user's. */
  async revoke(by: SignedIn, id: string, ownerId?: string): Promise<void> {
    const record = await this.store.findLive(id);
    if (!record || record.userId !== (ownerId ?? record.userId))
      throw new NotFoundException('Session not found');
    await this.end(by, record, { type: 'session_revoked' });
  }

  revokeAll(by: SignedIn, userId: string, except?: string): Promise<void> {
    return this.accounts.change(by, userId, async (_user, change) => {
      const count = await change.endSessions({ except });
      change.audit({ type: 'session_revoked', details: { count } });
    });
  }

  private end(by: Requester, { _id, userId }: SessionRecord, deed: Deed): Promise<void> {
    return this.accounts.change(by, userId, async (_user, change) => {
      if ((await change.endSessions({ only: _id })) > 0)
        change.audit({ ...deed, details: { session_id: _id } });
    });
  }

  private withToken(token: string): Promise<SessionRecord | null> {
    const hash = hashToken(token);
    const familyHash = hashToken(familyOf(token));
    return this.records
      .findOne({
        $or: [{ tokenHash: hash }, { previousTokenHash: hash }, { familyHash }],
        ...live(),
      })
      .lean();
  }

  private async issue(
    record: SessionRecord,
    user: User,
    revision: number,
    refreshToken: string,
  ): Promise<IssuedSession> {
    const expiresAt = Math.floor(+fromNow(accessTokenMs) / 1000);
    const claims = {
      sub: user.id,
      sid: record._id,
      rev: revision,
      email: user.email,
      role: actingRole(user),
      exp: expiresAt,
    };
    return {
      session: {
        access_token: await this.signingKeys.sign(claims),
        refresh_token: refreshToken,
        token_type: 'bearer',
        expires_in: accessTokenMs / 1000,
        expires_at: expiresAt,
        user,
      },
      rememberUntil: record.rememberMe ? record.expiresAt : undefined,
    };
  }
}
