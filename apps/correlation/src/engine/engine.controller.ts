import { routes, type Reply } from '@guardianx/contracts';
import { Bus } from '@guardianx/messaging';
import { Route } from '@guardianx/platform';
import { Controller } from '@nestjs/common';

@Controller()
export class EngineController {
  constructor(private readonly bus: Bus) {}

  /** The stages may run in other processes, so it is Kafka that knows. */
  @Route(routes.getEngine)
  async status(): Promise<Reply<typeof routes.getEngine>> {
    return {
      status: (await this.bus.areRunning(['match', 'evaluate'])) ? 'active' : 'initializing',
    };
  }
}
