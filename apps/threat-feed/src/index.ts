import { IntegrationsModule } from '@guardianx/collection';
import { DatabaseModule, type ServiceDefinition } from '@guardianx/platform';
import { feedConnectors, FeedsModule } from './feeds/feeds.module';
import { IndicatorsModule } from './indicators/indicators.module';

export const service: ServiceDefinition = {
  name: 'threat-feed',
  modules: ({ config }) => [
    DatabaseModule.for(config, 'threat-feed'),
    IndicatorsModule,
    IntegrationsModule.for('feeds', feedConnectors, [FeedsModule]),
  ],
};
