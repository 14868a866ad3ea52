import { Injectable, type ExecutionContext } from '@nestjs/common';
import { ThrottlerGuard, type ThrottlerLimitDetail } from '@nestjs/throttler';
import type { FastifyReply } from 'fastify';

/** The library leaves its three headers off the one answer where they matter most. */
@Injectable()
export class RateLimitGuard extends ThrottlerGuard {
  protected override throwThrottlingException(
    context: ExecutionContext,
    detail: ThrottlerLimitDetail,
  ): Promise<void> {
    context.switchToHttp().getResponse<FastifyReply>().headers({
      'x-ratelimit-limit': detail.limit,
      'x-ratelimit-remaining': 0,
      'x-ratelimit-reset': detail.timeToBlockExpire,
    });
    return super.throwThrottlingException(context, detail);
  }
}
