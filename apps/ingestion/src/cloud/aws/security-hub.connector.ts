import {
  dayMs,
  hourMs,
  readByWindows,
  type Connector,
  type Stream,
  type Sync,
  type TimeWindow,
} from '@guardianx/collection';
import type { SettingsOf } from '@guardianx/contracts';
import { OutboundClient } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { FindingStore } from '../findings/finding-store';
import { readAwsFinding } from './read-finding';
import { SecurityHubApi } from './security-hub-api';

/** The product that made a finding sets its time, and may hand it over much later. */
const plan = { backfillMs: 90 * dayMs, overlapMs: 2 * hourMs, widestMs: 10 * dayMs };
const origin = { source: 'AWS Security Hub', sourceType: 'aws-securityhub' };

@Injectable()
export class SecurityHubConnector implements Connector<'aws-security-hub'> {
  readonly kind = 'aws-security-hub';

  constructor(
    private readonly outbound: OutboundClient,
    private readonly findings: FindingStore,
  ) {}

  open(settings: SettingsOf<'aws-security-hub'>): Stream[] {
    const api = new SecurityHubApi(settings, this.outbound);
    return [
      {
        id: 'findings',
        label: 'Findings',
        check: async (signal) => {
          await api.getFindings({ MaxResults: 1 }, signal);
        },
        sync: (sync) => this.sync(api, sync),
      },
    ];
  }

  purge(integrationId: string): Promise<void> {
    return this.findings.remove(integrationId);
  }

  private async sync(api: SecurityHubApi, sync: Sync): Promise<void> {
    const lastFullRead = [{ identity: 'full-read' }];
    if (sync.cursor === undefined) await sync.remember(lastFullRead, 1);
    await readByWindows(sync, plan, (window) => this.read(api, sync, window));

    // Resolving or suppressing a finding does not move its time, so once a day all are read again.
    if ((await sync.unseen(lastFullRead)).length === 0) return;
    const now = Date.now();
    const all = { from: new Date(now - plan.backfillMs), to: new Date(now), backfill: false };
    await this.read(api, sync, all);
    await sync.remember(lastFullRead, 1);
  }

  private async read(api: SecurityHubApi, sync: Sync, window: TimeWindow): Promise<void> {
    const { from, to, backfill } = window;
    let NextToken: string | undefined;
    do {
      const input = {
        Filters: { UpdatedAt: [{ Start: from.toISOString(), End: to.toISOString() }] },
        SortCriteria: [{ Field: 'UpdatedAt', SortOrder: 'asc' as const }],
        MaxResults: 100,
        NextToken,
      };
      const page = await api.getFindings(input, sync.signal);
      const options = { ...origin, backfill };
      await this.findings.take(sync, this.kind, page.Findings.map(readAwsFinding), options);
      NextToken = page.NextToken ?? undefined;
    } while (NextToken);
  }
}
