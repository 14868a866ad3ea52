import { EntraApp, type Connector, type Stream } from '@guardianx/collection';
import {
  microsoftClouds,
  microsoftStreamIds,
  microsoftStreams,
  type SettingsOf,
} from '@guardianx/contracts';
import { OutboundClient } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { ActivityFeed } from '../activity/activity-feed';
import { activityStream } from '../activity/activity-stream';
import { GraphList, isGraphStream } from '../graph/graph-list';
import { graphStream } from '../graph/graph-stream';
import { adviceForApp } from './refusals';
import { TenantLimits } from './tenant-limits';

@Injectable()
export class Microsoft365Connector implements Connector<'microsoft-365'> {
  readonly kind = 'microsoft-365';

  constructor(
    private readonly outbound: OutboundClient,
    private readonly limits: TenantLimits,
  ) {}

  open(settings: SettingsOf<'microsoft-365'>): Stream[] {
    const { cloud, tenantId, clientSecret, certificate, privateKey, streams } = settings;
    // With no way to sign in by itself, a tenant is only for people to pull from as themselves.
    if (!(clientSecret ?? certificate ?? privateKey)) return [];

    const app = new EntraApp(settings, this.outbound);
    const hosts = microsoftClouds[cloud];
    const limiter = this.limits.of(tenantId);
    return microsoftStreamIds
      .filter((id) => streams.includes(id))
      .map((id) => {
        const access = (origin: string) => ({
          outbound: this.outbound,
          origin,
          limiter,
          credentials: app.credentialsFor(origin),
          ifDenied: adviceForApp(id),
        });
        const reader = isGraphStream(id)
          ? graphStream(new GraphList(id, access(hosts.graph)))
          : activityStream(new ActivityFeed(id, tenantId, access(hosts.activity)));
        return { id, label: microsoftStreams[id].label, ...reader };
      });
  }
}
