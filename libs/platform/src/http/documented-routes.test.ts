import Fastify from 'fastify';
import { refuseUndocumentedRoutes } from './documented-routes';

function serve(method, url) {
  const fastify = Fastify();
  refuseUndocumentedRoutes(fastify);
  fastify.route({ method, url, handler: () => 'served' });
  return fastify;
}

it('serves a route of the table', async () => {
  expect((await serve('GET', '/api/rules/:id').inject('/api/rules/1')).body).toBe('served');
});

it.each([
  ['GET', '/api/debug', 'GET /api/debug'],
  ['DELETE', '/api/audit-logs', 'DELETE /api/audit-logs'],
  [['GET', 'POST'], '/*', 'POST /*'],
])('refuses %s %s', (method, url, named) => {
  expect(() => serve(method, url)).toThrow(`${named} is not in the route table`);
});
