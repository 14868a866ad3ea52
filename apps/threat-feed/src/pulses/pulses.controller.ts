import { routes, type Pulse, type Query, type Reply } from '@guardianx/contracts';
import { Route, ValidQuery } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { PulseStore } from './pulse-store';

@Controller()
export class PulsesController {
  constructor(private readonly pulses: PulseStore) {}

  @Route(routes.listPulses)
  list(
    @ValidQuery() query: Query<typeof routes.listPulses>,
  ): Promise<Reply<typeof routes.listPulses>> {
    return this.pulses.list(query);
  }

  @Route(routes.getPulse)
  get(@Param('feedId') feedId: string, @Param('id') id: string): Promise<Pulse> {
    return this.pulses.get(feedId, id);
  }

  @Route(routes.listPulseIndicators)
  indicators(
    @Param('feedId') feedId: string,
    @Param('id') id: string,
    @ValidQuery() query: Query<typeof routes.listPulseIndicators>,
  ): Promise<Reply<typeof routes.listPulseIndicators>> {
    return this.pulses.indicatorsOf(feedId, id, query);
  }
}
