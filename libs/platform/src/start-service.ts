import { limits } from '@guardianx/contracts';
import { BatchTransport } from '@guardianx/messaging';
import { Module, type ModuleMetadata } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { AccessGuard } from './access/access.guard';
import type { ServiceName } from './config';
import { retireOldConnections } from './http/connection-age';
import { refuseUndocumentedRoutes } from './http/documented-routes';
import { RequestsInFlight } from './http/requests-in-flight';
import type { Migration } from './migrations/migration';
import { PlatformModule } from './platform.module';
import type { Runtime } from './runtime';
import { observeRequests } from './telemetry/observe-requests';
import { requestIdHeader, requestIdOf } from './telemetry/request-id';

/** Where the build puts what a service needs besides its code. */
export interface Assets {
  webRoot: string;
  siteContent: string;
  rulesFolder: string;
  playbooksFolder: string;
  frameworksFolder: string;
  rulesWorker: string;
  searchWorker: string;
  anomalyWorker: string;
}

export interface ServiceContext extends Runtime {
  assets: Assets;
  /** The parts of the service that this process runs. */
  roles: readonly string[];
}

export interface ServiceDefinition {
  name: ServiceName;
  modules: (context: ServiceContext) => NonNullable<ModuleMetadata['imports']>;
  prepare?: (app: NestFastifyApplication, context: ServiceContext) => Promise<void>;
  /** What takes its database from layout 1 to this release's, in order. Only ever add at the end. */
  migrations?: Migration[];
  /** At a stop, ends the connections that would never finish by themselves. */
  endStreams?: (app: NestFastifyApplication) => void;
}

export interface RunningService {
  name: ServiceName;
  /** Takes no more requests, and lets those that it has finish until `cutOff` aborts. */
  finishRequests: (cutOff: AbortSignal) => Promise<void>;
  /** Lets deliveries finish, and leaves the consumer groups. */
  finishDeliveries: () => Promise<void>;
  close: () => Promise<void>;
}

@Module({})
class ServiceModule {}

export async function startService(
  service: ServiceDefinition,
  context: ServiceContext,
): Promise<RunningService> {
  const app = await NestFactory.create<NestFastifyApplication>(
    { module: ServiceModule, imports: [PlatformModule.for(context), ...service.modules(context)] },
    new FastifyAdapter({
      requestTimeout: 120_000,
      genReqId: requestIdOf,
      http: { maxHeaderSize: limits.headerBytes },
      // Shippers are given their addresses both ways.
      routerOptions: { ignoreTrailingSlash: true },
      // A malformed URL is refused before Nest's filter could give it our shape.
      frameworkErrors: ({ message }: Error, { id }: FastifyRequest, reply: FastifyReply) =>
        void reply.status(400).header(requestIdHeader, id).send({ success: false, message }),
    }),
    { bodyParser: false, abortOnError: false },
  );

  // After the modules' own guards, so that a request that it refuses has met the rate limit too.
  app.useGlobalGuards(app.get(AccessGuard));

  // Bodies stay unread until a handler asks, so nobody can make us parse one without a token.
  const fastify = app.getHttpAdapter().getInstance();
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', (_request, _body, done) => done(null));
  refuseUndocumentedRoutes(fastify);
  retireOldConnections(fastify);
  observeRequests(fastify, service.name, context.metrics);
  const requests = new RequestsInFlight(fastify, context.draining);

  const transport = new BatchTransport(context.bus);
  app.connectMicroservice({ strategy: transport });
  await service.prepare?.(app, context);
  await app.init();
  await app.startAllMicroservices();
  const { host, port } = context.config.listen[service.name];
  await app.listen(port, host);

  return {
    name: service.name,
    finishRequests(cutOff) {
      service.endStreams?.(app);
      return requests.finish(cutOff);
    },
    finishDeliveries: () => transport.close(),
    close: () => app.close(),
  };
}
