import {
  EntraApp,
  kindOfStatus,
  VendorApi,
  type Connector,
  type Refusal,
  type Stream,
  type Sync,
} from '@guardianx/collection';
import { limits, microsoftClouds, type SettingsOf } from '@guardianx/contracts';
import { textAt } from '@guardianx/parsers';
import { OutboundClient } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { FindingStore } from '../findings/finding-store';
import { readDefenderAlert } from './read-alert';

const pageSchema = z.object({ value: z.array(z.unknown()), nextLink: z.string().nullish() });
const origin = { source: 'Microsoft Defender for Cloud', sourceType: 'azure-security' };

const advice: Partial<Record<string, string>> = {
  AuthorizationFailed: 'Give the app the role Security Reader on the subscription',
  SubscriptionNotFound: 'This tenant has no subscription with that ID',
  MissingSubscriptionRegistration: 'Defender for Cloud is not switched on for the subscription',
};

function explain({ status, body }: Refusal) {
  const code = textAt(body, 'error.code');
  if (code === undefined) return undefined;
  const message = advice[code] ?? textAt(body, 'error.message') ?? `Azure answered ${status}`;
  return { kind: kindOfStatus(status), message: `${message} (${code})` };
}

@Injectable()
export class DefenderConnector implements Connector<'defender-for-cloud'> {
  readonly kind = 'defender-for-cloud';

  constructor(
    private readonly outbound: OutboundClient,
    private readonly findings: FindingStore,
  ) {}

  open(settings: SettingsOf<'defender-for-cloud'>): Stream[] {
    const base = microsoftClouds[settings.cloud].azure;
    const credentials = new EntraApp(settings, this.outbound).credentialsFor(base);
    const api = new VendorApi(this.outbound, {
      base,
      credentials,
      explain,
      answerBytes: limits.expandedBytes,
    });
    const path = `/subscriptions/${settings.subscriptionId}/providers/Microsoft.Security/alerts?api-version=2022-01-01`;
    return [
      {
        id: 'alerts',
        label: 'Security alerts',
        check: async (signal) => void pageSchema.parse((await api.call(path, { signal })).body),
        sync: (sync) => this.readAll(api, path, sync),
      },
    ];
  }

  purge(integrationId: string): Promise<void> {
    return this.findings.remove(integrationId);
  }

  /** The API takes no filter, so the cursor says only that the first reading is done. */
  private async readAll(api: VendorApi, path: string, sync: Sync): Promise<void> {
    const backfill = sync.cursor === undefined;
    const pages = api.pages(path, ({ body }) => pageSchema.parse(body).nextLink, sync.signal);
    for await (const { body } of pages) {
      const alerts = pageSchema.parse(body).value;
      await this.findings.take(sync, this.kind, alerts, readDefenderAlert, { ...origin, backfill });
    }
    if (backfill) await sync.saveCursor({ v: 1 });
  }
}
