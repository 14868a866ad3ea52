import type { RouteSpec } from '@guardianx/contracts';
import { signServiceToken } from '@guardianx/credentials';
import { Injectable, ServiceUnavailableException } from '@nestjs/common';
import { Config } from './config';

const deadlineMs = 30_000;

/** Calls another of our services, with a service token. */
@Injectable()
export class ServiceClient {
  constructor(private readonly config: Config) {}

  async call(upstream: keyof Config['upstreams'], { method, path }: RouteSpec): Promise<void> {
    const response = await fetch(new URL(path, this.config.upstreams[upstream]), {
      method,
      headers: { authorization: `Bearer ${await signServiceToken(this.config.secret, 'service')}` },
      signal: AbortSignal.timeout(deadlineMs),
    }).catch(() => undefined);
    await response?.body?.cancel();
    if (!response?.ok) throw serviceUnavailable(upstream);
  }
}

export const serviceUnavailable = (service: string): ServiceUnavailableException =>
  new ServiceUnavailableException(
    `The service is currently unavailable: ${service} cannot be reached`,
  );
