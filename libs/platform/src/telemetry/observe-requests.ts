import { routes, type RouteSpec } from '@guardianx/contracts';
import { Logger } from '@nestjs/common';
import type { FastifyInstance } from 'fastify';
import type { RequestWithCaller } from '../access/caller';
import type { Metrics } from './metrics';
import { handleAs, requestIdHeader } from './request-id';

const probes = new Set<string | undefined>(
  [routes.checkLive, routes.checkReady, routes.checkServing, routes.getMetrics].map(
    ({ path }) => path,
  ),
);

const isIntake = (route: RouteSpec | undefined) =>
  route === routes.ingest || route === routes.receiveAccessEvents || route?.protocol !== undefined;

/** As nginx has it: the caller left before there was an answer. */
const callerLeft = 499;

/** Gives each request an id, an access line and a place in the metrics. */
export function observeRequests(fastify: FastifyInstance, service: string, metrics: Metrics): void {
  const logger = new Logger(service);
  fastify.addHook('onRequest', (request: RequestWithCaller, { raw: response }, next) => {
    const startedAt = performance.now();
    // The template alone is told: a path or a query may hold a token, or what somebody looks for.
    const { id: requestId, method, routeOptions } = request;
    const route = routeOptions.url ?? 'unknown';
    const isProbe = probes.has(route);
    response.setHeader(requestIdHeader, requestId);

    response.once('close', () => {
      const ms = performance.now() - startedAt;
      const status = response.headersSent ? response.statusCode : callerLeft;
      metrics.observeRequest({ component: service, method, route }, status, ms / 1000);
      const isRoutine = isProbe || (isIntake(request.route) && status < 300);
      logger[isRoutine ? 'debug' : 'log'](`${method} ${route} ${status}`, {
        requestId,
        method,
        route,
        status,
        durationMs: Math.round(ms * 10) / 10,
        address: request.address,
        caller: request.caller?.id,
      });
    });

    // On Node 20 the first use of a context slows every later promise of the process. Those of the
    // pipeline are only ever probed, so they never pay.
    if (isProbe) next();
    else handleAs(requestId, response, next);
  });
}
