import '@fastify/reply-from';
import { limits, routes, type RouteSpec } from '@guardianx/contracts';
import {
  bodyLimitOf,
  ClientAddresses,
  Config,
  readBody,
  requestIdHeader,
  Route,
  serviceUnavailable,
  type RequestWithCaller,
} from '@guardianx/platform';
import { Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

/** A search has a deadline of its own, and may say nothing until then. */
const searchPatienceMs = (limits.searchSeconds + 30) * 1000;

/** Passes each route of the table to its service, once the gateway's own guards have let it by. */
@Controller()
export class ProxyController {
  constructor(
    private readonly config: Config,
    private readonly addresses: ClientAddresses,
  ) {}

  async forward(
    route: RouteSpec,
    upstream: keyof Config['upstreams'],
    reply: FastifyReply,
  ): Promise<void> {
    const { url, headers, address = '' }: RequestWithCaller = reply.request;
    // Buffered, and still compressed: an upstream that refuses early would break a streamed body.
    const body =
      (route.body ?? route.rawBody) ? await readBody(reply.request, bodyLimitOf(route)) : null;
    // The query string goes along by itself. Given here, a search for `../` would be refused.
    const [path = ''] = url.split('?', 1);
    await reply.from(this.config.upstreams[upstream].replace(/\/$/, '') + path, {
      body,
      contentType: headers['content-type'] ?? 'application/octet-stream',
      // We have answered `Expect: 100-continue` already.
      rewriteRequestHeaders: (_request, { expect, ...rest }) => ({
        ...rest,
        'x-forwarded-host': headers.host,
        [requestIdHeader]: reply.request.id,
        ...this.addresses.vouchFor(address),
      }),
      ...(upstream === 'search' && { timeout: searchPatienceMs }),
      ...(route.patienceSeconds && { timeout: route.patienceSeconds * 1000 }),
      // The caller decides what is safe to repeat.
      retryDelay: () => null,
      onError: (failed) => void failed.send(serviceUnavailable(upstream)),
    });
  }
}

for (const [name, route] of Object.entries<RouteSpec>(routes)) {
  const { upstream } = route;
  if (upstream === 'gateway') continue;
  const { prototype } = ProxyController;
  const method = {
    value(this: ProxyController, reply: FastifyReply) {
      return this.forward(route, upstream, reply);
    },
  };
  Object.defineProperty(prototype, name, method);
  Res()(prototype, name, 0);
  Route(route)(prototype, name, method);
}
