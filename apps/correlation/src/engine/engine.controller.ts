import { routes, type Reply } from '@guardianx/contracts';
import { Bus } from '@guardianx/messaging';
import { Route } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { RuleQueries } from '../rules/rule-queries';
import { RuleStore } from '../rules/rule-store';

@Controller()
export class EngineController {
  constructor(
    private readonly bus: Bus,
    private readonly store: RuleStore,
    private readonly queries: RuleQueries,
  ) {}

  /** The stages may run in other processes, so it is Kafka that knows. */
  @Route(routes.getEngine)
  async status(): Promise<Reply<typeof routes.getEngine>> {
    return {
      status: (await this.bus.areRunning(['match', 'evaluate'])) ? 'active' : 'initializing',
    };
  }

  @Route(routes.reinitializeEngine)
  async reinitialize(): Promise<Reply<typeof routes.reinitializeEngine>> {
    await this.store.touchAll();
    return { success: true };
  }

  @Route(routes.getRuleSummary)
  summary(): Promise<Reply<typeof routes.getRuleSummary>> {
    return this.queries.summary();
  }
}
