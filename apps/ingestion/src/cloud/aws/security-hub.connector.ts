import {
  dayMs,
  hourMs,
  IntegrationError,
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

const plan = {
  backfillMs: 90 * dayMs,
  // The product that made a finding sets its time, and may hand it over much later.
  overlapMs: 2 * hourMs,
  widestMs: 10 * dayMs,
  // Resolving or suppressing a finding does not move its time.
  reviewMs: 90 * dayMs,
};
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
        sync: (sync) => readByWindows(sync, plan, (window) => this.read(api, sync, window)),
      },
    ];
  }

  purge(integrationId: string): Promise<void> {
    return this.findings.remove(integrationId);
  }

  private async read(api: SecurityHubApi, sync: Sync, window: TimeWindow): Promise<void> {
    const { from, to } = window;
    // What a review finds is a change that has been made since.
    const backfill = window.backfill && !window.review;
    const followed = new Set<string | undefined>();
    let NextToken: string | undefined;
    do {
      if (followed.has(NextToken))
        throw new IntegrationError('validation', 'Security Hub points to a page that it has given');
      followed.add(NextToken);
      const input = {
        Filters: { UpdatedAt: [{ Start: from.toISOString(), End: to.toISOString() }] },
        SortCriteria: [{ Field: 'UpdatedAt', SortOrder: 'asc' as const }],
        MaxResults: 100,
        NextToken,
      };
      const page = await api.getFindings(input, sync.signal);
      const options = { ...origin, backfill };
      await this.findings.take(sync, this.kind, page.Findings, readAwsFinding, options);
      NextToken = page.NextToken ?? undefined;
    } while (NextToken);
  }
}
