import { routes, type Body, type Session } from '@guardianx/contracts';
import { CurrentRequester, Route, ValidBody, type Requester } from '@guardianx/platform';
import { Controller, Res, UnauthorizedException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Challenge } from '../factors/codes';
import { RefreshCookie } from '../sessions/refresh-cookie';
import { SignInService } from './sign-in.service';

@Controller()
export class SignInController {
  constructor(
    private readonly signIn: SignInService,
    private readonly cookie: RefreshCookie,
  ) {}

  @Route(routes.login)
  async login(
    @CurrentRequester() by: Requester,
    @ValidBody() body: Body<typeof routes.login>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Session> {
    const admission = await this.signIn.withPassword(by, body);
    // A refusal, so that a client that knows nothing of factors cannot take it for a session.
    if ('mfa' in admission)
      throw new UnauthorizedException({
        message: 'A second factor is needed.',
        details: admission,
      });
    return this.cookie.handOver(reply, admission, body.useCookie);
  }

  @Route(routes.challengeSignIn)
  challenge(
    @CurrentRequester() by: Requester,
    @ValidBody() body: Body<typeof routes.challengeSignIn>,
  ): Promise<Challenge> {
    return this.signIn.challenge(by, body);
  }

  @Route(routes.verifySignIn)
  async verify(
    @CurrentRequester() by: Requester,
    @ValidBody() body: Body<typeof routes.verifySignIn>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Session> {
    return this.cookie.handOver(reply, await this.signIn.finish(by, body), body.useCookie);
  }
}
