import { routes, type Body, type Reply, type Session } from '@guardianx/contracts';
import { Route, ValidBody } from '@guardianx/platform';
import { Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { handOver } from '../sessions/refresh-cookie';
import { SessionsService } from '../sessions/sessions.service';
import { SetupService } from './setup.service';

@Controller()
export class SetupController {
  constructor(
    private readonly setup: SetupService,
    private readonly sessions: SessionsService,
  ) {}

  @Route(routes.getSetup)
  async status(): Promise<Reply<typeof routes.getSetup>> {
    return { required: await this.setup.isRequired() };
  }

  @Route(routes.completeSetup)
  async complete(
    @ValidBody() { token, useCookie, ...details }: Body<typeof routes.completeSetup>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Session> {
    const user = await this.setup.complete(token, details);
    return handOver(reply, await this.sessions.start(user, false), useCookie);
  }
}
