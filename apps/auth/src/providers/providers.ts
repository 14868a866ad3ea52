import { messageOf, routes, type ProviderId, type ProviderProblem } from '@guardianx/contracts';
import { Config } from '@guardianx/platform';
import { Injectable, Logger } from '@nestjs/common';
import * as client from 'openid-client';
import { AuthSettings } from '../settings';
import { githubProvider } from './github';
import { openIdProvider } from './open-id';
import { SignOnProblem, type Person, type Provider } from './provider';

/** What ties a provider's answer to the browser that asked for it. */
export interface Handshake {
  provider: ProviderId;
  state: string;
  nonce: string;
  verifier: string;
}

export interface Identity extends Omit<Person, 'id'> {
  provider: ProviderId;
  subject: string;
}

/** The authorisation code flow, with PKCE and state. */
@Injectable()
export class Providers {
  private readonly logger = new Logger('Sign-on');
  private readonly providers: Record<ProviderId, Provider | undefined>;
  private readonly redirectUri: string;

  constructor(settings: AuthSettings, config: Config) {
    const { google, github, oidc } = settings.providers;
    this.providers = {
      google: google.client && openIdProvider(google.client),
      github: github.client && githubProvider(github.client),
      oidc: oidc.client && openIdProvider(oidc.client),
    };
    this.redirectUri = config.publicUrl + routes.finishAuthorizing.path;
  }

  isSetUp(id: ProviderId): boolean {
    return this.providers[id] !== undefined;
  }

  begin(id: ProviderId): Promise<{ url: string; handshake: Handshake }> {
    return this.using(id, 'unreachable', async (provider) => {
      const [state, nonce] = [client.randomState(), client.randomNonce()];
      const verifier = client.randomPKCECodeVerifier();
      const { href } = client.buildAuthorizationUrl(await provider.configuration(), {
        redirect_uri: this.redirectUri,
        scope: provider.scope,
        state,
        ...(provider.isOpenId && { nonce }),
        code_challenge: await client.calculatePKCECodeChallenge(verifier),
        code_challenge_method: 'S256',
      });
      return { url: href, handshake: { provider: id, state, nonce, verifier } };
    });
  }

  /** `query` is what the provider sent the browser back with. */
  finish(
    { provider: id, state, nonce, verifier }: Handshake,
    query: URLSearchParams,
  ): Promise<Identity> {
    if (query.get('state') !== state) throw new SignOnProblem('expired');
    return this.using(id, 'refused', async (provider) => {
      const configuration = await provider.configuration();
      const answer = new URL(`${this.redirectUri}?${query.toString()}`);
      const tokens = await client.authorizationCodeGrant(configuration, answer, {
        expectedState: state,
        pkceCodeVerifier: verifier,
        ...(provider.isOpenId && { expectedNonce: nonce }),
      });
      const person = await provider.person(configuration, tokens);
      return {
        provider: id,
        subject: `${configuration.serverMetadata().issuer} ${person.id}`,
        email: routes.login.body.shape.email.safeParse(person.email).data,
        firstName: person.firstName.slice(0, 100),
        lastName: person.lastName.slice(0, 100),
      };
    });
  }

  /** The user is told `problem`, and the operator the cause. */
  private async using<T>(
    id: ProviderId,
    problem: ProviderProblem,
    work: (provider: Provider) => Promise<T>,
  ): Promise<T> {
    const provider = this.providers[id];
    if (!provider) throw new SignOnProblem('not_set_up');
    try {
      return await work(provider);
    } catch (error) {
      this.logger.warn(`${id}: ${JSON.stringify(causeOf(error).slice(0, 300))}`);
      throw new SignOnProblem(problem);
    }
  }
}

/** Never the whole error, which can hold tokens. GitHub puts its refusal in the body of a 200. */
function causeOf(error: unknown): string {
  const {
    cause,
    error: code,
    body,
  } = error as { cause?: unknown; error?: unknown; body?: unknown };
  const own = error instanceof Error ? messageOf(error) : '';
  const inner = typeof code === 'string' ? code : (cause ?? body) ? causeOf(cause ?? body) : '';
  return [own, inner].filter(Boolean).join(': ');
}
