import cookies from '@fastify/cookie';
import { DatabaseModule, type ServiceDefinition } from '@guardianx/platform';
import { AuthModule } from './auth.module';

export const service: ServiceDefinition = {
  name: 'auth',
  modules: ({ config }) => [DatabaseModule.for(config, 'auth'), AuthModule],
  async prepare(app) {
    await app.register(cookies);
  },
};
