import { permissions, rolePermissions, roleSchema } from '@guardianx/contracts';
import { accessToken, serviceToken, serviceTokenKey, tokenIssuer } from '@guardianx/credentials';
import { Injectable } from '@nestjs/common';
import { PassportStrategy } from '@nestjs/passport';
import { decodeJwt, decodeProtectedHeader } from 'jose';
import { createSecretKey, type KeyObject } from 'node:crypto';
import { Strategy } from 'passport-jwt';
import { z } from 'zod';
import { Config } from '../config';
import { AccessTable } from './access-table';
import type { Caller } from './caller';

const common = { sub: z.string(), exp: z.number() };
const claimsSchema = z.discriminatedUnion('aud', [
  z.object({
    ...common,
    aud: z.literal(accessToken.audience),
    email: z.string(),
    role: roleSchema,
    sid: z.string(),
    rev: z.number().default(0),
  }),
  z.object({ ...common, aud: z.literal(serviceToken.audience) }),
]);

/** The audience picks the key, so a token of one kind can never verify as the other. */
async function keyFor(
  token: string,
  access: AccessTable,
  serviceKey: KeyObject,
): Promise<KeyObject> {
  if (decodeJwt(token).aud === serviceToken.audience) return serviceKey;
  const { kid } = decodeProtectedHeader(token);
  const key = kid === undefined ? undefined : await access.signingKey(kid);
  if (!key) throw new Error('The token names no known key');
  return key;
}

@Injectable()
export class JwtStrategy extends PassportStrategy(Strategy, 'guardianx-jwt') {
  constructor(config: Config, access: AccessTable) {
    const serviceKey = createSecretKey(serviceTokenKey(config.secret));
    super({
      jwtFromRequest: ({ token }: { token: string }) => token,
      issuer: tokenIssuer,
      passReqToCallback: true,
      algorithms: [accessToken.algorithm, serviceToken.algorithm],
      secretOrKeyProvider: (_request, token: string, done) => {
        // passport-jwt hands the key to jsonwebtoken, which takes key objects; its types lag behind.
        keyFor(token, access, serviceKey).then((key) => done(null, key as unknown as Buffer), done);
      },
    });
  }

  validate({ token }: { token: string }, payload: unknown): Caller | false {
    const { data: claims } = claimsSchema.safeParse(payload);
    if (!claims) return false;
    const identity = { id: claims.sub, expiresAt: claims.exp * 1000 };
    return claims.aud === serviceToken.audience
      ? { ...identity, kind: 'service', name: claims.sub, permissions }
      : {
          ...identity,
          kind: 'user',
          name: claims.email,
          permissions: rolePermissions[claims.role],
          session: {
            id: claims.sid,
            keyId: decodeProtectedHeader(token).kid ?? '',
            revision: claims.rev,
          },
        };
  }
}
