import { routes, type Body, type Reply, type Session } from '@guardianx/contracts';
import { CurrentRequester, Route, ValidBody, type Requester } from '@guardianx/platform';
import { Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { RefreshCookie } from '../sessions/refresh-cookie';
import { SetupService } from './setup.service';

@Controller()
export class SetupController {
  constructor(
    private readonly setup: SetupService,
    private readonly cookie: RefreshCookie,
  ) {}

  @Route(routes.getSetup)
  async status(): Promise<Reply<typeof routes.getSetup>> {
    return { required: await this.setup.isRequired() };
  }

  @Route(routes.completeSetup)
  async complete(
    @CurrentRequester() by: Requester,
    @ValidBody() { token, useCookie, ...details }: Body<typeof routes.completeSetup>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Session> {
    return this.cookie.handOver(reply, await this.setup.complete(by, token, details), useCookie);
  }
}
