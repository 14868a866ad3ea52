import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface OpenIdProvider {
  /** The settings that make an instance use it for company sign-on. */
  env: Record<string, string>;
  /** Claims by login. Any password is right, and by default a login is a verified address. */
  people: Map<string, Record<string, unknown>>;
  close: () => void;
}

/** A real OpenID provider on loopback, for the instance that will be at `instanceUrl`. */
export async function startOpenIdProvider(instanceUrl: string): Promise<OpenIdProvider> {
  const { default: Provider } = await import('oidc-provider');
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const client = { client_id: 'guardianx', client_secret: crypto.randomUUID() };
  const people: OpenIdProvider['people'] = new Map();

  const provider = new Provider(issuer, {
    clients: [{ ...client, redirect_uris: [`${instanceUrl}/api/auth/callback`] }],
    ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
    pkce: { required: () => true },
    claims: { email: ['email', 'email_verified'], profile: ['given_name', 'family_name'] },
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: sub, email_verified: true, ...people.get(sub) }),
    }),
  });
  // Its own pages import a font from the internet.
  provider.use(async (context, next) => {
    await next();
    if (typeof context.body === 'string') context.body = context.body.replace(/@import .*/g, '');
  });
  const handle = provider.callback();
  server.on('request', (request, response) => void handle(request, response));

  return {
    env: {
      GUARDIANX_OIDC_ISSUER: issuer,
      GUARDIANX_OIDC_CLIENT_ID: client.client_id,
      GUARDIANX_OIDC_CLIENT_SECRET: client.client_secret,
    },
    people,
    close: () => server.close().closeAllConnections(),
  };
}
