import { DatabaseModule, type ServiceDefinition } from '@guardianx/platform';
import { CorrelationModule } from './correlation.module';

export const service: ServiceDefinition = {
  name: 'correlation',
  modules: (context) => [
    DatabaseModule.for(context.config, 'correlation'),
    CorrelationModule.for(context),
  ],
};
