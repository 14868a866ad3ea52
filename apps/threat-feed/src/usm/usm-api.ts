import { VendorApi, type Refusal, type TimeWindow } from '@guardianx/collection';
import type { SettingsOf } from '@guardianx/contracts';
import type { OutboundClient } from '@guardianx/platform';
import { z } from 'zod';
import { answerBytes, basicAuthorization, withQuery } from '../feeds/calls';

const tokenSchema = z.object({
  access_token: z.string().min(1),
  expires_in: z.coerce.number().catch(899),
});

const pageSchema = z.object({
  _embedded: z.object({ alarms: z.array(z.unknown()).optional() }).optional(),
  page: z.object({ totalPages: z.number() }),
});

const pageSize = 100;
const renewalMarginMs = 60_000;

function explain({ status }: Refusal) {
  if (status !== 401 && status !== 403) return undefined;
  const message =
    'USM Anywhere refuses the client ID and secret. Check that the API client is enabled, and that the edition is Standard or Premium';
  return { kind: 'authentication', message } as const;
}

export class UsmApi {
  private readonly signIn: VendorApi;
  private readonly api: VendorApi;
  private token = { value: '', renewAt: 0 };

  constructor(outbound: OutboundClient, settings: SettingsOf<'usm-anywhere'>) {
    const common = { base: new URL('/api/2.0/', settings.url).href, explain };
    const client = basicAuthorization(settings.clientId, settings.clientSecret);
    this.signIn = new VendorApi(outbound, { ...common, headers: client });
    this.api = new VendorApi(outbound, {
      ...common,
      answerBytes,
      credentials: async (signal, renew) => {
        if (renew || Date.now() >= this.token.renewAt) await this.renewToken(signal);
        return { authorization: `Bearer ${this.token.value}` };
      },
    });
  }

  async check(signal: AbortSignal): Promise<void> {
    pageSchema.parse((await this.api.call('alarms?size=1', { signal })).body);
  }

  /** Oldest first, so that an alarm that arrives meanwhile pushes none onto a page already read. */
  async *alarms({ from, to }: TimeWindow, signal: AbortSignal): AsyncGenerator<unknown[]> {
    for (let page = 0, pages = 1; page < pages; page++) {
      // The service spells "occured" so.
      const path = withQuery('alarms', {
        page,
        size: pageSize,
        sort: 'timestamp_occured,asc',
        timestamp_occured_gte: from.getTime(),
        timestamp_occured_lte: to.getTime(),
      });
      const answer = pageSchema.parse((await this.api.call(path, { signal })).body);
      pages = answer.page.totalPages;
      yield answer._embedded?.alarms ?? [];
    }
  }

  private async renewToken(signal: AbortSignal): Promise<void> {
    const { body } = await this.signIn.call('oauth/token', {
      method: 'POST',
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: 'grant_type=client_credentials',
      signal,
    });
    const { access_token, expires_in } = tokenSchema.parse(body);
    this.token = { value: access_token, renewAt: Date.now() + expires_in * 1000 - renewalMarginMs };
  }
}
