import { IntegrationsModule } from '@guardianx/collection';
import { DatabaseModule, type ServiceDefinition } from '@guardianx/platform';

export const service: ServiceDefinition = {
  name: 'threat-feed',
  modules: ({ config }) => [
    DatabaseModule.for(config, 'threat-feed'),
    IntegrationsModule.for('feeds', []),
  ],
};
