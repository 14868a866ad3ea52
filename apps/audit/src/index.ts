import { DatabaseModule, type ServiceDefinition } from '@guardianx/platform';
import { AuditModule } from './audit.module';

export const service: ServiceDefinition = {
  name: 'audit',
  modules: ({ config }) => [DatabaseModule.for(config, 'audit'), AuditModule],
};
