import type { NestFastifyApplication } from '@nestjs/platform-fastify';

/** A service has limits of its own. Its 429 must not come with our word that there is budget left. */
export function showSpentBudgets(app: NestFastifyApplication): void {
  app
    .getHttpAdapter()
    .getInstance()
    .addHook('onSend', (_request, reply, _payload, done) => {
      if (reply.statusCode === 429 && reply.hasHeader('x-ratelimit-limit'))
        reply.headers({
          'x-ratelimit-remaining': 0,
          'x-ratelimit-reset': reply.getHeader('retry-after'),
        });
      done();
    });
}
