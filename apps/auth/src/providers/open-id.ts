import * as client from 'openid-client';
import { z } from 'zod';
import type { ProviderClient } from '../settings';
import { hourMs } from '../time';
import { timeoutSeconds, type Person, type Provider } from './provider';

/** Some providers write it as text. */
const isTrue = z
  .unknown()
  .optional()
  .transform((value) => value === true || value === 'true');
const text = z.string().optional().catch(undefined);

const claimsSchema = z.object({
  sub: z.string(),
  email: text,
  email_verified: isTrue,
  /** Microsoft Entra's word for the same. */
  xms_edov: isTrue,
  name: text,
  given_name: text,
  family_name: text,
});

export function personOf(given: unknown): Person {
  const claims = claimsSchema.parse(given);
  return {
    id: claims.sub,
    email: claims.email_verified || claims.xms_edov ? claims.email : undefined,
    firstName: claims.given_name ?? claims.name ?? '',
    lastName: claims.family_name ?? '',
  };
}

async function discover({ url, clientId, clientSecret }: ProviderClient) {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- The settings allow HTTP only on loopback.
  const execute = url.protocol === 'http:' ? [client.allowInsecureRequests] : [];
  // The standard's default is Basic, and the library's is not.
  const authenticate: client.ClientAuth = (server, ...rest) => {
    const isBasic =
      server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    (isBasic ? client.ClientSecretBasic : client.ClientSecretPost)(clientSecret)(server, ...rest);
  };
  return client.discovery(url, clientId, undefined, authenticate, {
    execute: [...execute, client.enableNonRepudiationChecks],
    timeout: timeoutSeconds,
  });
}

/** Google, or a company's own. */
export function openIdProvider(settings: ProviderClient): Provider {
  let known: { configuration: client.Configuration; until: number } | undefined;
  return {
    scope: 'openid email profile',
    isOpenId: true,
    async configuration() {
      if (!known || known.until < Date.now())
        known = { configuration: await discover(settings), until: Date.now() + hourMs };
      return known.configuration;
    },
    async person(configuration, tokens) {
      const person = personOf(tokens.claims());
      if (person.email ?? !configuration.serverMetadata().userinfo_endpoint) return person;
      // By the standard an ID token need say no more than who it is.
      return personOf(await client.fetchUserInfo(configuration, tokens.access_token, person.id));
    },
  };
}
