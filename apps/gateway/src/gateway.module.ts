import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { ThrottlerGuard, ThrottlerModule } from '@nestjs/throttler';
import { OpenApiController } from './openapi/openapi.controller';
import { ProxyController } from './proxy/proxy.controller';
import { UpstreamReadiness } from './proxy/upstream-readiness';
import { StreamConsumer } from './stream/stream.consumer';
import { StreamGateway } from './stream/stream.gateway';
import { rateLimits } from './throttling/rate-limits';
import { WebController } from './web/web.controller';

@Module({
  imports: [ThrottlerModule.forRoot(rateLimits)],
  controllers: [ProxyController, OpenApiController, WebController, StreamConsumer],
  providers: [{ provide: APP_GUARD, useClass: ThrottlerGuard }, StreamGateway, UpstreamReadiness],
})
export class GatewayModule {}
