import { pause } from '@guardianx/messaging';
import type { FastifyInstance } from 'fastify';

/** Lets requests finish before a stop. Nest would first take apart the providers that they use. */
export class RequestsInFlight {
  private count = 0;

  constructor(
    private readonly fastify: FastifyInstance,
    draining: AbortSignal,
  ) {
    fastify.addHook('onRequest', (_request, reply, next) => {
      this.count++;
      reply.raw.once('close', () => this.count--);
      next();
    });
    fastify.addHook('onSend', (_request, reply, _payload, next) => {
      // A load balancer moves only new connections.
      if (draining.aborted) reply.header('connection', 'close');
      next();
    });
  }

  async finish(cutOff: AbortSignal): Promise<void> {
    const { server } = this.fastify;
    server.close();
    // The first pause is for a request whose connection is accepted, and has not been read yet.
    do await pause(50, cutOff);
    while (this.count > 0 && !cutOff.aborted);
    server.closeAllConnections();
  }
}
