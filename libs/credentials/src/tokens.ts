import { SignJWT } from 'jose';
import { deriveKey } from './secret';

export const tokenIssuer = 'guardianx';

/** People's tokens are signed with a published key; services' with one derived from the secret. */
export const accessToken = { algorithm: 'ES256', audience: 'guardianx:user' } as const;
export const serviceToken = { algorithm: 'HS256', audience: 'guardianx:service' } as const;

export const apiKeyPrefix = 'gx_';

export const serviceTokenKey = (secret: string): Buffer => deriveKey(secret, 'service-token');

/** A token for one call, or a few: it lasts five minutes. */
export function signServiceToken(secret: string, service: string): Promise<string> {
  return new SignJWT()
    .setProtectedHeader({ alg: serviceToken.algorithm })
    .setIssuer(tokenIssuer)
    .setAudience(serviceToken.audience)
    .setSubject(service)
    .setIssuedAt()
    .setExpirationTime('5m')
    .sign(serviceTokenKey(secret));
}
