import { dayMs, LogPublisher, SeenRecords } from '@guardianx/collection';
import {
  entraAppSchema,
  microsoftClouds,
  office365Messages,
  type GraphProxyParams,
  type GraphProxyReply,
  type Integration,
} from '@guardianx/contracts';
import { OutboundClient } from '@guardianx/platform';
import { ConflictException, Injectable } from '@nestjs/common';
import { GraphList } from '../graph/graph-list';
import { asMicrosoft365, type MicrosoftRecord, type Page } from '../tenant/records';
import { TenantLimits } from '../tenant/tenant-limits';
import { askGraph } from './ask-graph';
import { SavedTenants, type WhichTenant } from './saved-tenants';

const largestPage = 999;
/** Stored records are remembered for longer, so none of these is ingested twice. */
const ingestedDays = 7;
const ifDenied =
  'Access was denied. Your account needs a role such as Reports Reader, and the app the delegated permission AuditLog.Read.All, with admin consent';

const lastDays = (days: number) => ({ from: new Date(Date.now() - days * dayMs), to: new Date() });

/** Directory audits, read with the token of the person who asks. */
@Injectable()
export class OwnPulls {
  constructor(
    private readonly tenants: SavedTenants,
    private readonly limits: TenantLimits,
    private readonly outbound: OutboundClient,
    private readonly seen: SeenRecords,
    private readonly logs: LogPublisher,
  ) {}

  async read(params: GraphProxyParams<'getAuditLogs'>): Promise<GraphProxyReply<'getAuditLogs'>> {
    const { accessToken, days, filter, top, skip } = params;
    const { tenant, audits } = await this.open(params);
    // Graph has no `$skip` here, so the skipped records are read too.
    const wanted = skip + top;
    const pageSize = Math.min(wanted, largestPage);
    const query = { ...lastDays(days), filter, pageSize, newestFirst: true };
    const found = new Map<string, MicrosoftRecord>();
    await askGraph(accessToken, async (signal) => {
      for await (const { records } of audits.pages(query, signal)) {
        for (const { identity, record } of records) found.set(identity, record);
        if (found.size >= wanted) return;
      }
    });
    const value = [...found.values()].slice(skip, wanted);
    const message = `Fetched ${value.length} Office 365 audit logs`;
    return { success: true, message, id: tenant.id, value, error: null };
  }

  /** One page at a time, since a week of a large tenant would never fit in one request. */
  async ingest(
    params: GraphProxyParams<'ingestAuditLogs'>,
  ): Promise<GraphProxyReply<'ingestAuditLogs'>> {
    const { tenant, audits } = await this.open(params);
    const { records, malformed, rememberDays, next } = await askGraph(
      params.accessToken,
      (signal) => audits.page(params.next ?? lastDays(ingestedDays), signal),
    );
    const fresh = await this.seen.unseen(tenant.id, records);
    const rejected = await this.publish(tenant, fresh);
    await this.seen.remember(tenant.id, fresh, rememberDays);

    const [ingested, skipped] = [fresh.length - rejected, malformed.length + rejected];
    const message = office365Messages.ingested(ingested);
    return { success: true, message, id: tenant.id, ingested, skipped, next };
  }

  /** Gives the number of those that were past a limit. */
  private async publish({ name, createdAt }: Integration, records: Page['records']) {
    let rejected = 0;
    for (const backfill of [true, false]) {
      const some = records.filter(({ record }) => isBefore(record, createdAt) === backfill);
      const envelope = { ...asMicrosoft365, integration: name, backfill };
      rejected += (await this.logs.publish(envelope, some)).rejected.length;
    }
    return rejected;
  }

  private async open({ accessToken, ...which }: WhichTenant & { accessToken: string }) {
    const tenant = await this.tenants.find(which);
    if (!tenant) throw new ConflictException(office365Messages.notConfigured);
    const { cloud, tenantId } = entraAppSchema.strip().parse(tenant.settings);
    const audits = new GraphList('directory-audits', {
      outbound: this.outbound,
      origin: microsoftClouds[cloud].graph,
      limiter: this.limits.of(tenantId),
      credentials: () => Promise.resolve({ authorization: `Bearer ${accessToken}` }),
      ifDenied,
    });
    return { tenant, audits };
  }
}

const isBefore = ({ activityDateTime }: MicrosoftRecord, time: string) =>
  Date.parse(String(activityDateTime)) < Date.parse(time);
