import type { CookieSerializeOptions } from '@fastify/cookie';
import { routes } from '@guardianx/contracts';
import { deriveKey, seal, unseal } from '@guardianx/credentials';
import { Config } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { minuteMs } from '../time';
import type { Handshake } from './providers';

export interface Flow extends Handshake {
  /** The page to end on. */
  next: string;
  rememberMe: boolean;
  /** The session that is linking this provider, if this is no sign-in. */
  linkingSession?: string;
}

const name = 'guardianx_sign_on';
const lifetimeMs = 10 * minuteMs;

/** The browser carries a sign-on's state, sealed, so any replica can finish it. */
@Injectable()
export class FlowCookie {
  private readonly key: Buffer;
  private readonly options: CookieSerializeOptions;

  constructor(config: Config) {
    this.key = deriveKey(config.secret, 'sign-on-flow');
    this.options = {
      path: routes.finishAuthorizing.path,
      httpOnly: true,
      // A strict cookie would not come back with the provider's redirect.
      sameSite: 'lax',
      secure: config.publicUrl.startsWith('https:'),
    };
  }

  set(reply: FastifyReply, flow: Flow): void {
    const sealed = seal(this.key, JSON.stringify({ ...flow, until: Date.now() + lifetimeMs }));
    reply.setCookie(name, sealed, { ...this.options, maxAge: lifetimeMs / 1000 });
  }

  take(reply: FastifyReply): Flow | undefined {
    const text = unseal(this.key, reply.request.cookies[name] ?? '');
    reply.clearCookie(name, this.options);
    const flow = JSON.parse(text ?? 'null') as (Flow & { until: number }) | null;
    return flow && flow.until > Date.now() ? flow : undefined;
  }
}
