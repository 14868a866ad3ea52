import type { ProviderId, Query, routes } from '@guardianx/contracts';
import { AuditTrail, type Requester, type SignedIn } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { RefreshCookie } from '../sessions/refresh-cookie';
import { SessionStore } from '../sessions/session-store';
import { FlowCookie, type Flow } from './flow-cookie';
import { IdentitiesService } from './identities.service';
import { SignOnProblem } from './provider';
import { Providers } from './providers';

const landing = (outcome: Record<string, string>) =>
  `/auth/callback#${new URLSearchParams(outcome).toString()}`;

/** A browser's trip to a provider and back. Each step gives the address to go to next. */
@Injectable()
export class SignOnService {
  constructor(
    private readonly providers: Providers,
    private readonly identities: IdentitiesService,
    private readonly sessions: SessionStore,
    private readonly flows: FlowCookie,
    private readonly refreshCookie: RefreshCookie,
    private readonly trail: AuditTrail,
  ) {}

  async beginSignIn(reply: FastifyReply, query: Query<typeof routes.authorize>): Promise<string> {
    const { provider, redirect_to: next, rememberMe } = query;
    try {
      const { url, handshake } = await this.providers.begin(provider);
      this.flows.set(reply, { ...handshake, next, rememberMe });
      return url;
    } catch (error) {
      if (!(error instanceof SignOnProblem)) throw error;
      return landing({ next, error: error.code });
    }
  }

  async beginLinking(reply: FastifyReply, by: SignedIn, provider: ProviderId): Promise<string> {
    await this.sessions.requireRecentSignIn(by);
    const { url, handshake } = await this.providers.begin(provider);
    const linkingSession = by.caller.session?.id ?? '';
    this.flows.set(reply, {
      ...handshake,
      next: '/security-settings',
      rememberMe: false,
      linkingSession,
    });
    return url;
  }

  async finish(reply: FastifyReply, by: Requester): Promise<string> {
    const flow = this.flows.take(reply);
    if (!flow) return landing({ next: '/dashboard', error: 'expired' });
    try {
      return landing({ next: flow.next, ...(await this.outcomeOf(reply, by, flow)) });
    } catch (error) {
      if (!(error instanceof SignOnProblem)) throw error;
      const type = flow.linkingSession === undefined ? 'login_failed' : 'identity_linked';
      const details = { method: flow.provider, reason: error.code };
      await this.trail.record(by, { type, details, failed: true });
      return landing({ next: flow.next, error: error.code });
    }
  }

  private async outcomeOf(
    reply: FastifyReply,
    by: Requester,
    flow: Flow,
  ): Promise<Record<string, string>> {
    const query = new URLSearchParams(reply.request.url.replace(/^[^?]*/, ''));
    const identity = await this.providers.finish(flow, query);
    if (flow.linkingSession !== undefined) {
      await this.identities.link(by, identity, flow.linkingSession);
      return { linked: flow.provider };
    }
    const admission = await this.identities.signIn(by, identity, flow.rememberMe);
    if ('mfa' in admission) return { mfa: JSON.stringify(admission.mfa) };
    this.refreshCookie.set(reply, admission);
    return {};
  }
}
