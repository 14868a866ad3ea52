import { routes, type Body, type Reply } from '@guardianx/contracts';
import { CurrentCaller, Route, ValidBody, type Caller } from '@guardianx/platform';
import { Controller, Headers, UseGuards, UseInterceptors } from '@nestjs/common';
import { BacklogGuard } from './backlog.guard';
import { CountRefusals } from './count-refusals';
import { HttpIntakeService } from './http-intake.service';
import { previewEvents } from './preview';

@Controller()
export class IntakeController {
  constructor(private readonly intake: HttpIntakeService) {}

  @Route(routes.ingest)
  @UseGuards(BacklogGuard)
  @UseInterceptors(CountRefusals)
  ingest(
    @CurrentCaller() caller: Caller,
    @ValidBody() body: Body<typeof routes.ingest>,
    @Headers('idempotency-key') idempotencyKey: string | undefined,
  ): Promise<Reply<typeof routes.ingest>> {
    return this.intake.accept(caller, body, idempotencyKey);
  }

  @Route(routes.previewEvents)
  preview(
    @ValidBody() body: Body<typeof routes.previewEvents>,
  ): Reply<typeof routes.previewEvents> {
    return { events: previewEvents(body) };
  }
}
