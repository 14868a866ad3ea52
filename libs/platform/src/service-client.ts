import {
  errorSchema,
  routeUrl,
  type Reply,
  type RouteInput,
  type RouteSpec,
} from '@guardianx/contracts';
import { signServiceToken } from '@guardianx/credentials';
import { HttpException, Injectable, ServiceUnavailableException } from '@nestjs/common';
import { Config } from './config';
import { currentRequestId, requestIdHeader } from './telemetry/request-id';

type Upstream = keyof Config['upstreams'];

const deadlineMs = 30_000;

/** Calls another of our services, with a service token. */
@Injectable()
export class ServiceClient {
  constructor(private readonly config: Config) {}

  async call(upstream: Upstream, route: RouteSpec): Promise<void> {
    const response = await this.send(upstream, route, AbortSignal.timeout(deadlineMs));
    await response.body?.cancel();
    if (!response.ok) throw serviceUnavailable(upstream);
  }

  ask<R extends RouteSpec & { upstream: Upstream }>(
    route: R,
    body: unknown,
    signal: AbortSignal,
  ): Promise<Reply<R>> {
    return this.askOf(route.upstream, route, signal, body);
  }

  read<R extends RouteSpec & { upstream: Upstream }>(
    route: R,
    input: RouteInput<R>,
    signal: AbortSignal = AbortSignal.timeout(deadlineMs),
  ): Promise<Reply<R>> {
    return this.askOf(route.upstream, { ...route, path: routeUrl(route, input) }, signal);
  }

  /** A refusal comes back as it was made, for the caller's own caller to read. */
  async askOf<R extends RouteSpec>(
    upstream: Upstream,
    route: R,
    signal: AbortSignal,
    body?: unknown,
  ): Promise<Reply<R>> {
    const response = await this.send(upstream, route, signal, JSON.stringify(body));
    const reply: unknown = await response.json().catch(() => undefined);
    if (response.ok && reply !== undefined) return reply as Reply<R>;
    const message = errorSchema.safeParse(reply).data?.message;
    throw message ? new HttpException(message, response.status) : serviceUnavailable(upstream);
  }

  private async send(
    upstream: Upstream,
    { method, path }: RouteSpec,
    signal: AbortSignal,
    body?: string,
  ) {
    const requestId = currentRequestId();
    const headers = {
      authorization: `Bearer ${await signServiceToken(this.config.secret, 'service')}`,
      ...(requestId !== undefined && { [requestIdHeader]: requestId }),
      ...(body !== undefined && { 'content-type': 'application/json' }),
    };
    const url = new URL(path, this.config.upstreams[upstream]);
    return fetch(url, { method, headers, body, signal }).catch(() => {
      throw serviceUnavailable(upstream);
    });
  }
}

export const serviceUnavailable = (service: string): ServiceUnavailableException =>
  new ServiceUnavailableException(
    `The service is currently unavailable: ${service} cannot be reached`,
  );
