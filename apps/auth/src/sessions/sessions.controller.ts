import { routes, type Body, type Reply, type Session, type User } from '@guardianx/contracts';
import { CurrentCaller, Route, ValidBody, type Caller } from '@guardianx/platform';
import { Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { toUser } from '../users/user.schema';
import { UsersService } from '../users/users.service';
import { clearRefreshCookie, handOver, readRefreshCookie } from './refresh-cookie';
import { SessionsService } from './sessions.service';

@Controller()
export class SessionsController {
  constructor(
    private readonly sessions: SessionsService,
    private readonly users: UsersService,
  ) {}

  @Route(routes.login)
  async login(
    @ValidBody() body: Body<typeof routes.login>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Session> {
    const user = await this.users.withPassword(body.email, body.password);
    return handOver(reply, await this.sessions.start(user, body.rememberMe), body.useCookie);
  }

  @Route(routes.refresh)
  async refresh(
    @ValidBody() { refresh_token }: Body<typeof routes.refresh>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Session> {
    const issued = await this.sessions.refresh(refresh_token ?? readRefreshCookie(reply) ?? '');
    return handOver(reply, issued, refresh_token === undefined);
  }

  @Route(routes.logout)
  async logout(
    @ValidBody() { refresh_token }: Body<typeof routes.logout>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Reply<typeof routes.logout>> {
    await this.sessions.end(refresh_token ?? readRefreshCookie(reply) ?? '');
    clearRefreshCookie(reply);
    return { success: true };
  }

  @Route(routes.getUser)
  async user(@CurrentCaller() caller: Caller): Promise<User> {
    return toUser(await this.users.get(caller.id));
  }
}
