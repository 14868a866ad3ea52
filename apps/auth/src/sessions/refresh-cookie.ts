import type { CookieSerializeOptions } from '@fastify/cookie';
import type { Session } from '@guardianx/contracts';
import { Config } from '@guardianx/platform';
import { ForbiddenException, Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { IncomingHttpHeaders } from 'node:http';
import type { IssuedSession } from './sessions.service';

const name = 'guardianx_refresh';

/** `SameSite` lets in a neighbouring host or port, which this does not. */
function isFromOurPage(headers: IncomingHttpHeaders, publicUrl: string): boolean {
  const { origin, 'sec-fetch-site': site, 'x-forwarded-host': host = headers.host } = headers;
  if (site !== undefined) return site === 'same-origin';
  // Browsers leave that header out over plain HTTP. With no origin either, it is no browser.
  return origin === undefined || origin === publicUrl || URL.parse(origin)?.host === host;
}

@Injectable()
export class RefreshCookie {
  constructor(private readonly config: Config) {}

  read(reply: FastifyReply): string {
    this.requireOurPage(reply);
    return reply.request.cookies[name] ?? '';
  }

  set(reply: FastifyReply, { session, rememberUntil: expires }: IssuedSession): void {
    reply.setCookie(name, session.refresh_token, { ...this.optionsFor(reply), expires });
  }

  clear(reply: FastifyReply): void {
    reply.clearCookie(name, this.optionsFor(reply));
  }

  /** A browser gets its refresh token where no script can read it; any other client, in the answer. */
  handOver(reply: FastifyReply, issued: IssuedSession, useCookie: boolean): Session {
    if (!useCookie) return issued.session;
    // Or another site could sign a visitor in to an account of its own.
    this.requireOurPage(reply);
    this.set(reply, issued);
    return { ...issued.session, refresh_token: undefined };
  }

  private requireOurPage({ request }: FastifyReply): void {
    if (!isFromOurPage(request.headers, this.config.publicUrl))
      throw new ForbiddenException("Only GuardianX's own pages may use its cookie");
  }

  private optionsFor({ request }: FastifyReply): CookieSerializeOptions {
    // TLS ends at a proxy in front of us, and the browser's Origin is what tells of it.
    const secure = (request.headers.origin ?? this.config.publicUrl).startsWith('https:');
    return { path: '/api/auth', httpOnly: true, sameSite: 'strict', secure };
  }
}
