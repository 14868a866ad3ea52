import type { IntegrationFamily } from '@guardianx/contracts';
import { Module, type DynamicModule, type ModuleMetadata, type Type } from '@nestjs/common';
import type { Connector } from '../connector';
import { LogPublisher } from '../logs/log-publisher';
import { Family } from './family';
import { IntegrationRuns } from './integration-runs';
import { controllerOf } from './integrations.controller';
import { IntegrationsService } from './integrations.service';
import { SeenRecords } from './seen-records';
import { StreamStates } from './stream-states';

/** Gives a service the routes that manage its integrations, and runs them. */
@Module({})
export class IntegrationsModule {
  /** `imports` provide what the connectors ask for. */
  static for(
    family: IntegrationFamily,
    connectors: Type<Connector>[],
    imports: ModuleMetadata['imports'] = [],
  ): DynamicModule {
    return {
      module: IntegrationsModule,
      global: true,
      imports,
      controllers: [controllerOf(family)],
      providers: [
        ...connectors,
        {
          provide: Family,
          inject: connectors,
          useFactory: (...all: Connector[]) => new Family(family, all),
        },
        IntegrationsService,
        IntegrationRuns,
        StreamStates,
        SeenRecords,
        LogPublisher,
      ],
      exports: [IntegrationsService, SeenRecords, LogPublisher],
    };
  }
}
