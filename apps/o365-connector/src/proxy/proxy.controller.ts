import { routes, type GraphProxyRequest, type Permission, type Reply } from '@guardianx/contracts';
import {
  CurrentCaller,
  requirePermission,
  Route,
  ValidBody,
  type Caller,
} from '@guardianx/platform';
import { Controller, ForbiddenException } from '@nestjs/common';
import { OwnPulls } from './own-pulls';
import { SavedTenants } from './saved-tenants';

const permissions: Record<GraphProxyRequest['action'], Permission> = {
  saveCredentials: 'sources:write',
  removeCredentials: 'sources:write',
  // It stores nothing, but it spends the rate limit that the tenant's streams live on.
  getAuditLogs: 'events:write',
  ingestAuditLogs: 'events:write',
};

@Controller()
export class ProxyController {
  constructor(
    private readonly tenants: SavedTenants,
    private readonly pulls: OwnPulls,
  ) {}

  @Route(routes.graphProxy)
  proxy(
    @CurrentCaller() caller: Caller,
    @ValidBody() { action, params }: GraphProxyRequest,
  ): Promise<Reply<typeof routes.graphProxy>> {
    requirePermission(caller, permissions[action]);
    switch (action) {
      case 'saveCredentials':
        return this.tenants.save(params);
      case 'removeCredentials':
        return this.tenants.remove(params);
      case 'getAuditLogs':
        return this.pulls.read(params);
      case 'ingestAuditLogs':
        if (caller.source !== undefined)
          throw new ForbiddenException(
            `This API key may send only as the source "${caller.source}"`,
          );
        return this.pulls.ingest(params);
    }
  }
}
