import { routes, type Reply } from '@guardianx/contracts';
import { Controller, Header, Optional } from '@nestjs/common';
import { Db } from 'mongodb';
import { Registry } from 'prom-client';
import { Route } from '../http/route.decorator';
import { Metrics } from '../telemetry/metrics';
import { Readiness } from './readiness';
import { storageOf } from './storage';

@Controller()
export class HealthController {
  constructor(
    private readonly readiness: Readiness,
    private readonly metrics: Metrics,
    @Optional() private readonly db?: Db,
  ) {}

  @Route(routes.checkLive)
  live(): Reply<typeof routes.checkLive> {
    return { live: true };
  }

  @Route(routes.checkReady)
  async ready(): Promise<Reply<typeof routes.checkReady>> {
    await this.readiness.assertReady();
    return { ready: true };
  }

  @Route(routes.checkServing)
  async serving(): Promise<Reply<typeof routes.checkServing>> {
    await this.readiness.assertServing();
    return { serving: true };
  }

  @Route(routes.getOwnStorage)
  async storage(): Promise<Reply<typeof routes.getOwnStorage>> {
    return { storage: this.db ? await storageOf(this.db) : null };
  }

  @Route(routes.getMetrics)
  @Header('content-type', Registry.PROMETHEUS_CONTENT_TYPE)
  counters(): Promise<string> {
    return this.metrics.registry.metrics();
  }
}
