import type {
  ConfidentialClientApplication,
  INetworkModule,
  NetworkRequestOptions,
  NetworkResponse,
  NodeAuthOptions,
} from '@azure/msal-node';
import { microsoftClouds, type EntraAppSettings } from '@guardianx/contracts';
import { waitOf } from '@guardianx/parsers';
import type { OutboundClient } from '@guardianx/platform';
import { createPrivateKey, X509Certificate } from 'node:crypto';
import pLimit from 'p-limit';
import { IntegrationError } from '../integration-error';
import { jsonOf } from '../vendor/read-json';
import type { VendorOptions } from '../vendor/vendor-api';
import { signInFailure } from './sign-in-advice';

type Credential = Pick<NodeAuthOptions, 'clientSecret' | 'clientCertificate'>;

function readOrRefuse<T>(read: () => T, message: string): T {
  try {
    return read();
  } catch {
    throw new IntegrationError('validation', message);
  }
}

function credentialOf({ clientSecret, certificate, privateKey }: EntraAppSettings): Credential {
  if (clientSecret && !certificate && !privateKey) return { clientSecret };
  if (clientSecret || !certificate || !privateKey) {
    const message = 'Give either a client secret, or a certificate and its private key';
    throw new IntegrationError('validation', message);
  }
  const x509 = readOrRefuse(() => new X509Certificate(certificate), 'The certificate is not PEM');
  const key = readOrRefuse(
    () => createPrivateKey(privateKey),
    'The private key is not PEM, or has a passphrase',
  );
  if (!x509.checkPrivateKey(key))
    throw new IntegrationError('validation', "The private key is not the certificate's");
  return {
    clientCertificate: {
      thumbprintSha256: x509.fingerprint256.replaceAll(':', ''),
      privateKey: key.export({ type: 'pkcs8', format: 'pem' }).toString(),
    },
  };
}

/** With this MSAL discovers nothing, and so calls no host but the tenant's own. */
function metadataOf(authority: string): string {
  return JSON.stringify({
    issuer: `${authority}/v2.0`,
    authorization_endpoint: `${authority}/oauth2/v2.0/authorize`,
    token_endpoint: `${authority}/oauth2/v2.0/token`,
    end_session_endpoint: `${authority}/oauth2/v2.0/logout`,
    jwks_uri: `${authority}/discovery/v2.0/keys`,
  });
}

/** An app registration that signs in as itself. Keep one for each: it caches the tokens. */
export class EntraApp {
  private readonly credential: Credential;
  private client: Promise<ConfidentialClientApplication> | undefined;
  /** Streams that start together then share one token. */
  private readonly inTurn = pLimit(1);
  /** That of the caller whose turn it is, since MSAL passes none along. */
  private signal = AbortSignal.abort();
  /** MSAL would report a failure of the network as one of its own, without the cause. */
  private networkFailure: unknown;

  constructor(
    private readonly settings: EntraAppSettings,
    private readonly outbound: OutboundClient,
  ) {
    this.credential = credentialOf(settings);
  }

  /** `resource` is the origin of the API that the token is for. */
  credentialsFor(resource: string): NonNullable<VendorOptions['credentials']> {
    return async (signal, renew) => ({
      authorization: `Bearer ${await this.inTurn(() => this.tokenFor(resource, signal, renew))}`,
    });
  }

  private async tokenFor(resource: string, signal: AbortSignal, skipCache: boolean) {
    const client = await (this.client ??= this.createClient());
    [this.signal, this.networkFailure] = [signal, undefined];
    const result = await client
      .acquireTokenByClientCredential({ scopes: [`${resource}/.default`], skipCache })
      .catch((error: unknown) => {
        throw signInFailure(this.networkFailure ?? error);
      });
    if (result?.accessToken) return result.accessToken;
    throw new IntegrationError('authentication', 'Failed to obtain access token');
  }

  private async createClient(): Promise<ConfidentialClientApplication> {
    // Most installations never call Microsoft, and need not load it.
    const msal = await import('@azure/msal-node');
    const { cloud, tenantId, clientId } = this.settings;
    const { login } = microsoftClouds[cloud];
    const authority = `${login}/${tenantId}`;
    const networkClient: INetworkModule = {
      sendGetRequestAsync: (url, options) => this.send('GET', url, options),
      sendPostRequestAsync: (url, options) => this.send('POST', url, options),
    };
    return new msal.ConfidentialClientApplication({
      auth: {
        ...this.credential,
        clientId,
        authority,
        knownAuthorities: [new URL(login).host],
        authorityMetadata: metadataOf(authority),
      },
      system: { networkClient },
    });
  }

  private async send<T>(
    method: 'GET' | 'POST',
    target: string,
    { headers, body }: NetworkRequestOptions = {},
  ): Promise<NetworkResponse<T>> {
    try {
      const url = new URL(target);
      // MSAL_FORCE_REGION in the environment would send the secret to a regional host.
      if (url.origin !== microsoftClouds[this.settings.cloud].login)
        throw new IntegrationError('validation', `The sign-in is not sent to ${url.host}`);
      const reply = await this.outbound.call(url, { method, headers, body, signal: this.signal });
      const { status } = reply;
      if (status === 429 || status >= 500) {
        const retryAfterMs = waitOf(reply.headers['retry-after'] ?? '');
        throw new IntegrationError('network', `${url.host} answered ${status}`, { retryAfterMs });
      }
      return { status, headers: reply.headers as Record<string, string>, body: jsonOf(reply) as T };
    } catch (error) {
      this.networkFailure = error;
      throw error;
    }
  }
}
