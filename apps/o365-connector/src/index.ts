import { IntegrationsModule } from '@guardianx/collection';
import { DatabaseModule, type ServiceDefinition } from '@guardianx/platform';

export const service: ServiceDefinition = {
  name: 'o365-connector',
  modules: ({ config }) => [
    DatabaseModule.for(config, 'o365-connector'),
    IntegrationsModule.for('microsoft', []),
  ],
};
