import type { CookieSerializeOptions } from '@fastify/cookie';
import type { Session } from '@guardianx/contracts';
import type { FastifyReply } from 'fastify';
import type { IssuedSession } from './sessions.service';

const name = 'guardianx_refresh';

function optionsFor(reply: FastifyReply): CookieSerializeOptions {
  // TLS ends at a proxy in front of us, and the browser's Origin is what tells of it.
  const secure = reply.request.headers.origin?.startsWith('https:') ?? false;
  return { path: '/api/auth', httpOnly: true, sameSite: 'strict', secure };
}

export const readRefreshCookie = (reply: FastifyReply): string | undefined =>
  reply.request.cookies[name];

export function clearRefreshCookie(reply: FastifyReply): void {
  reply.clearCookie(name, optionsFor(reply));
}

/** A browser gets its refresh token where no script can read it; any other client, in the answer. */
export function handOver(
  reply: FastifyReply,
  { session, rememberUntil }: IssuedSession,
  useCookie: boolean,
): Session {
  if (!useCookie) return session;
  const { refresh_token, ...rest } = session;
  reply.setCookie(name, refresh_token, { ...optionsFor(reply), expires: rememberUntil });
  return rest;
}
