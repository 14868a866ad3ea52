import { apiKeyPrefix } from '@guardianx/credentials';
import { KafkaUnavailableError } from '@guardianx/messaging';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import passport from 'passport';
import { AccessTable } from './access-table';
import type { Caller } from './caller';

/** The one place where a token becomes a caller, for routes and sockets alike. */
@Injectable()
export class Authenticator {
  /** Checking a signature is a quarter of a quick request's work, and a page makes many at once. */
  private readonly justVerified = new LRUCache<string, Caller>({ max: 1000, ttl: 5000 });

  constructor(private readonly access: AccessTable) {}

  async identify(token: string): Promise<Caller | undefined> {
    if (!token.startsWith(apiKeyPrefix)) {
      const caller = await this.callerOfJwt(token);
      return caller && this.access.asOfNow(caller);
    }
    const key = await this.access.apiKey(token);
    return (
      key && {
        kind: 'api-key',
        id: key.id,
        name: key.name,
        permissions: key.scopes,
        source: key.source ?? undefined,
        expiresAt: key.expiresAt,
      }
    );
  }

  private async callerOfJwt(token: string): Promise<Caller | undefined> {
    const known = this.justVerified.get(token);
    if (known && Date.now() < (known.expiresAt ?? 0)) return known;
    const caller = await verifyJwt(token);
    if (caller) this.justVerified.set(token, caller);
    return caller;
  }
}

function verifyJwt(token: string): Promise<Caller | undefined> {
  return new Promise((resolve, reject) => {
    const verify = passport.authenticate(
      'guardianx-jwt',
      { session: false },
      (_error: unknown, caller: Caller | false | undefined, reason: unknown) => {
        // A token that could not be checked is not thereby a bad one.
        if (reason instanceof KafkaUnavailableError) reject(reason);
        else resolve(caller || undefined);
      },
    ) as (request: { token: string }, response: object, next: (error: Error) => void) => void;
    verify({ token }, {}, reject);
  });
}
