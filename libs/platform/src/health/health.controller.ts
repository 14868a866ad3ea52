import { routes, type Reply } from '@guardianx/contracts';
import { Controller, Header } from '@nestjs/common';
import { Registry } from 'prom-client';
import { Route } from '../http/route.decorator';
import { Metrics } from '../metrics';
import { Readiness } from './readiness';

@Controller()
export class HealthController {
  constructor(
    private readonly readiness: Readiness,
    private readonly metrics: Metrics,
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

  @Route(routes.getMetrics)
  @Header('content-type', Registry.PROMETHEUS_CONTENT_TYPE)
  counters(): Promise<string> {
    return this.metrics.registry.metrics();
  }
}
