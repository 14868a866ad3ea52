import { routes } from '@guardianx/contracts';
import type { FastifyInstance } from 'fastify';

const webApp = 'GET *';
const documented = new Set([
  ...Object.values(routes).map(({ method, path }) => `${method} ${path}`),
  webApp,
]);

/**
 * Keeps a service from starting with a route that the table, and so the OpenAPI document, lacks.
 * One that a plug-in adds would not even meet the guards.
 */
export function refuseUndocumentedRoutes(fastify: Pick<FastifyInstance, 'addHook'>): void {
  fastify.addHook('onRoute', ({ method: methods, url }) => {
    for (const method of [methods].flat()) {
      // Fastify adds a HEAD to every GET.
      const route = `${method === 'HEAD' ? 'GET' : method} ${url.replace(/^\/\*$/, '*')}`;
      if (!documented.has(route))
        throw new Error(`${method} ${url} is not in the route table of libs/contracts`);
    }
  });
}
