import { IntegrationsModule } from '@guardianx/collection';
import { DatabaseModule, type ServiceDefinition } from '@guardianx/platform';
import { IndicatorsModule } from './indicators/indicators.module';

export const service: ServiceDefinition = {
  name: 'threat-feed',
  modules: ({ config }) => [
    DatabaseModule.for(config, 'threat-feed'),
    IndicatorsModule,
    IntegrationsModule.for('feeds', []),
  ],
};
