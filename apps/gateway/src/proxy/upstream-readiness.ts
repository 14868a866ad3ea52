import { routes } from '@guardianx/contracts';
import { Config, Readiness, ServiceClient } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';

/** The gateway is ready when all that stands behind it is. */
@Injectable()
export class UpstreamReadiness {
  constructor(config: Config, readiness: Readiness, client: ServiceClient) {
    for (const upstream of Object.keys(config.upstreams) as (keyof Config['upstreams'])[]) {
      readiness.requireBehind(upstream, () => client.call(upstream, routes.checkReady));
    }
  }
}
