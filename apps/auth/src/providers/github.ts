import * as client from 'openid-client';
import { z } from 'zod';
import type { ProviderClient } from '../settings';
import { timeoutSeconds, type Provider } from './provider';

const userSchema = z.object({ id: z.number(), login: z.string(), name: z.string().nullish() });
const emailsSchema = z.array(
  z.object({ email: z.string(), primary: z.boolean(), verified: z.boolean() }),
);

/** An Enterprise Server has its API under a path, and GitHub's own sites on another host. */
export const apiOf = ({ host, origin }: URL): string =>
  /^github\.com$|\.ghe\.com$/.test(host) ? `https://api.${host}` : `${origin}/api/v3`;

/** GitHub has plain OAuth: no discovery and no ID token. */
export function githubProvider({ url, clientId, clientSecret }: ProviderClient): Provider {
  const issuer = `${url.origin}/login/oauth`;
  const configuration = new client.Configuration(
    {
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/access_token`,
    },
    clientId,
    clientSecret,
  );
  configuration.timeout = timeoutSeconds;
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- The settings allow HTTP only on loopback.
  if (url.protocol === 'http:') client.allowInsecureRequests(configuration);

  async function get(path: string, token: string): Promise<unknown> {
    const headers = new Headers({ accept: 'application/vnd.github+json' });
    const target = new URL(apiOf(url) + path);
    const response = await client.fetchProtectedResource(
      configuration,
      token,
      target,
      'GET',
      null,
      headers,
    );
    if (!response.ok) throw new Error(`${target.pathname} answered ${response.status}`);
    return response.json();
  }

  return {
    scope: 'user:email',
    isOpenId: false,
    configuration: () => Promise.resolve(configuration),
    async person(_configuration, { access_token }) {
      const { id, login, name } = userSchema.parse(await get('/user', access_token));
      // The profile's own address is whichever the user shows, with no word of being verified.
      const emails = emailsSchema.parse(await get('/user/emails?per_page=100', access_token));
      const [firstName = '', ...rest] = (name ?? login).trim().split(/\s+/);
      return {
        id: String(id),
        email: emails.find(({ primary, verified }) => primary && verified)?.email,
        firstName,
        lastName: rest.join(' '),
      };
    },
  };
}
