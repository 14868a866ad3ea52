import { routes, type Body } from '@guardianx/contracts';
import { BodyBytes, Route, ValidBody, type RequestWithCaller } from '@guardianx/platform';
import {
  Controller,
  createParamDecorator,
  type ExecutionContext,
  UseGuards,
  UseInterceptors,
} from '@nestjs/common';
import { BacklogGuard } from '../../intake/backlog.guard';
import { CountRefusals } from '../../intake/count-refusals';
import { HecService, type HecRequest } from './hec.service';

const Hec = createParamDecorator((_data: unknown, context: ExecutionContext) => {
  const { caller, headers, query } = context
    .switchToHttp()
    .getRequest<RequestWithCaller & Pick<HecRequest, 'query'>>();
  const channel = headers['x-splunk-request-channel'] ?? query.channel;
  return { caller, query, channel: typeof channel === 'string' ? channel : undefined };
});

@Controller()
@UseGuards(BacklogGuard)
@UseInterceptors(CountRefusals)
export class HecController {
  constructor(private readonly hec: HecService) {}

  @Route(routes.hecSend, routes.hecSendEvent, routes.hecSendEventV1)
  sendEvents(@Hec() request: HecRequest, @BodyBytes() body: Buffer): Promise<object> {
    return this.hec.sendEvents(request, body);
  }

  @Route(routes.hecSendRaw, routes.hecSendRawV1)
  sendRaw(@Hec() request: HecRequest, @BodyBytes() body: Buffer): Promise<object> {
    return this.hec.sendRaw(request, body);
  }

  @Route(routes.hecAcknowledge)
  acknowledge(
    @Hec() request: HecRequest,
    @ValidBody() { acks }: Body<typeof routes.hecAcknowledge>,
  ): object {
    return this.hec.acknowledge(request, acks);
  }

  /** Docker's log driver asks this before it starts a container. */
  @Route(routes.hecOptions)
  options(): object {
    return {};
  }

  @Route(routes.hecHealth, routes.hecHealthV1)
  health(): Promise<object> {
    return this.hec.health();
  }
}
