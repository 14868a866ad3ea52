import { routes, type SystemHealth } from '@guardianx/contracts';
import { Route } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { SystemHealthService } from './system-health.service';

@Controller()
export class SystemHealthController {
  constructor(private readonly health: SystemHealthService) {}

  @Route(routes.getSystemHealth)
  read(): Promise<SystemHealth> {
    return this.health.read();
  }
}
