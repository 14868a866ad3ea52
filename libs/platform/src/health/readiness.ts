import { ServiceUnavailableException } from '@nestjs/common';
import type { Metrics } from '../telemetry/metrics';

type Check = () => Promise<unknown>;

/** What a service cannot work without. Each part registers its own check. */
export class Readiness {
  private readonly own = new Map<string, Check>();
  private readonly behind = new Map<string, Check>();

  constructor(
    private readonly metrics: Metrics,
    private readonly draining: AbortSignal,
  ) {}

  require(name: string, check: Check): void {
    this.own.set(name, check);
    this.watch(name, check);
  }

  /** Another service. This one goes on serving without it, so that one failure is not everybody's. */
  requireBehind(name: string, check: Check): void {
    this.behind.set(name, check);
    this.watch(name, check);
  }

  /** Something that only the metrics tell of. */
  watch(name: string, check: Check): void {
    this.metrics.watchDependency(name, check);
  }

  assertServing(): Promise<void> {
    return this.assertAll([...this.own]);
  }

  assertReady(): Promise<void> {
    return this.assertAll([...this.own, ...this.behind]);
  }

  private async assertAll(checks: [string, Check][]): Promise<void> {
    if (this.draining.aborted) throw new ServiceUnavailableException('Not ready: stopping');
    const results = await Promise.allSettled(checks.map(([, check]) => check()));
    const missing = checks.flatMap(([name], at) =>
      results[at]?.status === 'rejected' ? name : [],
    );
    if (missing.length > 0)
      throw new ServiceUnavailableException(`Not ready: waiting for ${missing.join(', ')}`);
  }
}
