import { microsoftClouds, type MicrosoftCloud } from '@guardianx/contracts';
import { decodeProtectedHeader } from 'jose';
import { randomUUID, X509Certificate, constants, verify } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { Call } from '../stand-in';
import type { RelayedServer } from './relay';
import { sendJson } from './stand-in-vendor';

/** One tenant's token endpoint, with one app registration. */
export class EntraTenant implements RelayedServer {
  readonly tenantId = randomUUID();
  readonly clientId = randomUUID();
  /** The one that the app may sign in with, in PEM. */
  certificate: string | undefined;
  /** Where set, every sign-in fails with it. */
  refusal: { error: string; code: number } | undefined;
  /** Each token's resource, or null once it has expired. */
  private readonly tokens = new Map<string, string | null>();

  constructor(
    readonly clientSecret: string,
    readonly cloud: MicrosoftCloud = 'global',
  ) {}

  get settings() {
    const { cloud, tenantId, clientId, clientSecret } = this;
    return { cloud, tenantId, clientId, clientSecret };
  }

  takes({ url }: Call): boolean {
    return (
      url.origin === microsoftClouds[this.cloud].login &&
      url.pathname === `/${this.tenantId}/oauth2/v2.0/token`
    );
  }

  answer({ body }: Call, response: ServerResponse): void {
    const form = new URLSearchParams(body);
    const refusal = this.refusal ?? this.refusalOf(form);
    if (refusal) {
      const { error, code } = refusal;
      const error_description = `AADSTS${code}: Refused. Trace ID: ${randomUUID()}`;
      const status = error === 'invalid_client' ? 401 : 400;
      sendJson(response, status, { error, error_description, error_codes: [code] });
      return;
    }
    const access_token = this.issueToken(form.get('scope')?.replace(/\/\.default$/, '') ?? '');
    sendJson(response, 200, { token_type: 'Bearer', expires_in: 3599, access_token });
  }

  /** Whether a call carries a token that this tenant issued, good or not. */
  issued(call: Call): boolean {
    return this.tokens.has(bearerOf(call));
  }

  /** Whether a call's token is good for the API that it was sent to. */
  admits(call: Call): boolean {
    return this.tokens.get(bearerOf(call)) === call.url.origin;
  }

  expireTokens(): void {
    for (const token of this.tokens.keys()) this.tokens.set(token, null);
  }

  protected issueToken(resource: string): string {
    const token = randomUUID();
    this.tokens.set(token, resource);
    return token;
  }

  private refusalOf(form: URLSearchParams): EntraTenant['refusal'] {
    if (form.get('client_id') !== this.clientId)
      return { error: 'unauthorized_client', code: 700016 };
    const assertion = form.get('client_assertion');
    if (assertion)
      return this.isSigned(assertion) ? undefined : { error: 'invalid_client', code: 700027 };
    const isRight = form.get('client_secret') === this.clientSecret;
    return isRight ? undefined : { error: 'invalid_client', code: 7000215 };
  }

  private isSigned(assertion: string): boolean {
    if (!this.certificate) return false;
    const { publicKey, fingerprint256 } = new X509Certificate(this.certificate);
    const thumbprint = Buffer.from(fingerprint256.replaceAll(':', ''), 'hex').toString('base64url');
    const cut = assertion.lastIndexOf('.');
    return (
      decodeProtectedHeader(assertion)['x5t#S256'] === thumbprint &&
      verify(
        'sha256',
        Buffer.from(assertion.slice(0, cut)),
        { key: publicKey, padding: constants.RSA_PKCS1_PSS_PADDING },
        Buffer.from(assertion.slice(cut + 1), 'base64url'),
      )
    );
  }
}

const bearerOf = ({ headers }: Call) => headers.authorization?.replace(/^Bearer /, '') ?? '';
