import {
  familyRoutes,
  type IntegrationFamily,
  type IntegrationSettings,
  type Paging,
} from '@guardianx/contracts';
import { Route, ValidBody, ValidQuery } from '@guardianx/platform';
import { Controller, Param, type Type } from '@nestjs/common';
import { IntegrationsService } from './integrations.service';

export function controllerOf(family: IntegrationFamily): Type {
  const routes = familyRoutes[family];

  @Controller()
  class IntegrationsController {
    constructor(private readonly integrations: IntegrationsService) {}

    @Route(routes.list)
    list(@ValidQuery() paging: Paging) {
      return this.integrations.list(paging);
    }

    @Route(routes.create)
    create(@ValidBody() settings: IntegrationSettings) {
      return this.integrations.create(settings);
    }

    @Route(routes.update)
    update(@Param('id') id: string, @ValidBody() changes: Record<string, unknown>) {
      return this.integrations.update(id, changes);
    }

    @Route(routes.remove)
    async remove(@Param('id') id: string) {
      await this.integrations.remove(id);
      return { success: true };
    }

    @Route(routes.sync)
    async sync(@Param('id') id: string) {
      await this.integrations.requestSync(id);
      return { success: true };
    }

    @Route(routes.test)
    test(@ValidBody() settings: IntegrationSettings) {
      return this.integrations.test(settings);
    }

    @Route(routes.retest)
    retest(@Param('id') id: string, @ValidBody() changes: Record<string, unknown>) {
      return this.integrations.retest(id, changes);
    }
  }
  return IntegrationsController;
}
