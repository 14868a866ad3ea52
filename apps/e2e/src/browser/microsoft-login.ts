import type { MicrosoftTenant } from '@guardianx/testing';
import type { BrowserContext, Route } from '@playwright/test';

const encoded = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');

/** Microsoft's sign-in pages, answered inside the browser. Nothing else may leave loopback. */
export class MicrosoftLogin {
  /** The query of each popup. */
  readonly popups: URLSearchParams[] = [];
  readonly grants: (string | null)[] = [];
  /** How a popup ends: with a code, with this description of an error, or never. */
  outcome: 'code' | 'never' | `AADSTS${string}` = 'code';
  /** What the token endpoint does in place of giving a token. */
  tokenFault: 'offline' | `AADSTS${string}` | undefined;
  tokenSeconds = 3599;

  constructor(private readonly tenant: MicrosoftTenant) {}

  async standIn(context: BrowserContext): Promise<void> {
    const authority = `https://login.microsoftonline.com/${this.tenant.tenantId}/oauth2/v2.0`;
    await context.route(/^https:/, (route) => route.abort());
    await context.route(`${authority}/authorize?*`, (route) => this.authorize(route));
    await context.route(`${authority}/token*`, (route) => this.token(route));
  }

  private authorize(route: Route) {
    const query = new URL(route.request().url()).searchParams;
    this.popups.push(query);
    const answer = new URLSearchParams({
      state: query.get('state') ?? '',
      ...(this.outcome === 'code'
        ? { code: 'code' }
        : { error: 'invalid_request', error_description: this.outcome }),
    });
    const back = JSON.stringify(`${String(query.get('redirect_uri'))}#${answer.toString()}`);
    return route.fulfill({
      contentType: 'text/html',
      body: this.outcome === 'never' ? 'Sign in' : `<script>location.replace(${back})</script>`,
    });
  }

  private token(route: Route) {
    if (this.tokenFault === 'offline') return route.abort();
    const headers = { 'access-control-allow-origin': '*' };
    if (this.tokenFault) {
      const json = { error: 'invalid_request', error_description: this.tokenFault };
      return route.fulfill({ status: 400, headers, json });
    }
    const form = new URLSearchParams(route.request().postData() ?? '');
    this.grants.push(form.get('grant_type'));
    const { tenantId: tid, clientId: aud } = this.tenant;
    const claims = {
      ...{ tid, aud, oid: 'ines', sub: 'ines', preferred_username: 'ines@larch.example' },
      nonce: this.popups.at(-1)?.get('nonce'),
    };
    const json = {
      token_type: 'Bearer',
      scope: form.get('scope'),
      expires_in: this.tokenSeconds,
      access_token: this.tenant.userToken(),
      refresh_token: 'refresh',
      id_token: `${encoded({ alg: 'none' })}.${encoded(claims)}.none`,
      client_info: encoded({ uid: 'ines', utid: tid }),
    };
    return route.fulfill({ headers, json });
  }
}
