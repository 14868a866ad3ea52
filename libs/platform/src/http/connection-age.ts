import type { FastifyInstance } from 'fastify';
import type { Socket } from 'node:net';

/**
 * Asks each client to connect anew once in a while. A Kubernetes Service shares out connections and
 * not requests, so a replica that is added under load would get none from those that are kept alive.
 */
export function retireOldConnections(fastify: FastifyInstance, longestMs = 60_000): void {
  const retiresAt = new WeakMap<Socket, number>();
  fastify.server.on('connection', (socket: Socket) =>
    retiresAt.set(socket, performance.now() + longestMs),
  );
  fastify.addHook('onSend', ({ raw: request }, reply, _payload, next) => {
    const isOld = performance.now() >= (retiresAt.get(request.socket) ?? Infinity);
    // Hanging up on a body that is still coming could cost its sender the answer.
    if (isOld && request.complete) reply.header('connection', 'close');
    next();
  });
}
