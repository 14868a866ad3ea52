import { routes, type Paging, type Reply } from '@guardianx/contracts';
import { Route, ServiceClient, ValidQuery } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { gatherIntegrations } from './gather-integrations';

@Controller()
export class IntegrationsController {
  constructor(private readonly client: ServiceClient) {}

  @Route(routes.listIntegrations)
  list(@ValidQuery() paging: Paging): Promise<Reply<typeof routes.listIntegrations>> {
    return gatherIntegrations(this.client, paging);
  }
}
