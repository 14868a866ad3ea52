import {
  routes,
  type Body,
  type Paging,
  type Query,
  type Reply,
  type Session,
} from '@guardianx/contracts';
import {
  CurrentRequester,
  Route,
  ValidBody,
  ValidQuery,
  type Requester,
  type SignedIn,
} from '@guardianx/platform';
import { Controller, Param, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { done, type Done } from '../done';
import { RefreshCookie } from './refresh-cookie';
import { SessionStore } from './session-store';
import { SessionsService } from './sessions.service';

type SessionList = Reply<typeof routes.listSessions>;

@Controller()
export class SessionsController {
  constructor(
    private readonly sessions: SessionsService,
    private readonly store: SessionStore,
    private readonly cookie: RefreshCookie,
  ) {}

  @Route(routes.refresh)
  async refresh(
    @CurrentRequester() by: Requester,
    @ValidBody() { refresh_token }: Body<typeof routes.refresh>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Session> {
    const issued = await this.sessions.refresh(by, refresh_token ?? this.cookie.read(reply));
    return this.cookie.handOver(reply, issued, refresh_token === undefined);
  }

  @Route(routes.logout)
  async logout(
    @CurrentRequester() by: Requester,
    @ValidBody() { refresh_token }: Body<typeof routes.logout>,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Done {
    await this.sessions.signOut(by, refresh_token ?? this.cookie.read(reply));
    this.cookie.clear(reply);
    return { success: true };
  }

  @Route(routes.listOwnSessions)
  listOwn(@CurrentRequester() by: SignedIn, @ValidQuery() paging: Paging): Promise<SessionList> {
    return this.store.list(by, paging, by.caller.id);
  }

  @Route(routes.endOwnSession)
  endOwn(@CurrentRequester() by: SignedIn, @Param('id') id: string): Done {
    return done(this.sessions.revoke(by, id, by.caller.id));
  }

  @Route(routes.endOtherSessions)
  endOthers(@CurrentRequester() by: SignedIn): Done {
    return done(this.sessions.revokeAll(by, by.caller.id, by.caller.session?.id));
  }

  @Route(routes.listSessions)
  list(
    @CurrentRequester() by: SignedIn,
    @ValidQuery() query: Query<typeof routes.listSessions>,
  ): Promise<SessionList> {
    return this.store.list(by, query, query.user_id);
  }

  @Route(routes.endSession)
  end(@CurrentRequester() by: SignedIn, @Param('id') id: string): Done {
    return done(this.sessions.revoke(by, id));
  }

  @Route(routes.endUserSessions)
  endAllOf(@CurrentRequester() by: SignedIn, @Param('id') userId: string): Done {
    return done(this.sessions.revokeAll(by, userId));
  }
}
