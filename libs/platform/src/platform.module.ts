import { Bus } from '@guardianx/messaging';
import { Module, type DynamicModule } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_INTERCEPTOR } from '@nestjs/core';
import { AccessTable } from './access/access-table';
import { AccessGuard } from './access/access.guard';
import { Authenticator } from './access/authenticator';
import { CallerGuard } from './access/caller.guard';
import { ClientAddresses } from './access/client-addresses';
import { JwtStrategy } from './access/jwt.strategy';
import { DirectAudit } from './audit/direct-audit';
import { Config } from './config';
import { HealthController } from './health/health.controller';
import { Readiness } from './health/readiness';
import { BodyBudget } from './http/body-budget';
import { ErrorFilter } from './http/error.filter';
import { Metrics } from './telemetry/metrics';
import { OutboundClient } from './outbound/outbound-client';
import type { Runtime } from './runtime';
import { ServiceClient } from './service-client';

/** What every service has: settings, the bus, the guard, one error shape and health routes. */
@Module({})
export class PlatformModule {
  static for({ config, bus, access, metrics, draining }: Runtime): DynamicModule {
    const readiness = new Readiness(metrics, draining);
    readiness.require('Kafka', () => access.catchUp());
    return {
      module: PlatformModule,
      global: true,
      controllers: [HealthController],
      providers: [
        { provide: Config, useValue: config },
        { provide: Bus, useValue: bus },
        { provide: AccessTable, useValue: access },
        { provide: Metrics, useValue: metrics },
        { provide: Readiness, useValue: readiness },
        {
          provide: OutboundClient,
          useValue: new OutboundClient(config.addressPolicy, config.outbound),
        },
        { provide: APP_GUARD, useClass: CallerGuard },
        { provide: APP_FILTER, useClass: ErrorFilter },
        { provide: APP_INTERCEPTOR, useClass: BodyBudget },
        AccessGuard,
        Authenticator,
        ClientAddresses,
        DirectAudit,
        JwtStrategy,
        ServiceClient,
      ],
      exports: [
        Config,
        Bus,
        AccessTable,
        Metrics,
        Readiness,
        Authenticator,
        ClientAddresses,
        DirectAudit,
        ServiceClient,
        OutboundClient,
      ],
    };
  }
}
