import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { ThrottlerModule } from '@nestjs/throttler';
import { IntegrationsController } from './integrations/integrations.controller';
import { OpenApiController } from './openapi/openapi.controller';
import { ProxyController } from './proxy/proxy.controller';
import { UpstreamReadiness } from './proxy/upstream-readiness';
import { Site } from './site/site';
import { SiteController } from './site/site.controller';
import { StreamConsumer } from './stream/stream.consumer';
import { StreamGateway } from './stream/stream.gateway';
import { StageMetrics } from './system-health/stage-metrics';
import { SystemHealthController } from './system-health/system-health.controller';
import { SystemHealthService } from './system-health/system-health.service';
import { RateLimitGuard } from './throttling/rate-limit.guard';
import { rateLimits } from './throttling/rate-limits';
import { WebPage } from './web/web-page';
import { WebController } from './web/web.controller';

@Module({
  imports: [ThrottlerModule.forRoot(rateLimits)],
  controllers: [
    ProxyController,
    OpenApiController,
    SystemHealthController,
    IntegrationsController,
    SiteController,
    WebController,
    StreamConsumer,
  ],
  providers: [
    WebPage,
    Site,
    { provide: APP_GUARD, useClass: RateLimitGuard },
    SystemHealthService,
    StageMetrics,
    StreamGateway,
    UpstreamReadiness,
  ],
})
export class GatewayModule {}
