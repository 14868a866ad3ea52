import { ServiceUnavailableException } from '@nestjs/common';

/** What a service cannot work without. Each part registers its own check. */
export class Readiness {
  private readonly checks = new Map<string, () => Promise<unknown>>();

  require(name: string, check: () => Promise<unknown>): void {
    this.checks.set(name, check);
  }

  async assertReady(): Promise<void> {
    const results = await Promise.allSettled([...this.checks.values()].map((check) => check()));
    const missing = [...this.checks.keys()].filter(
      (_name, index) => results[index]?.status === 'rejected',
    );
    if (missing.length > 0)
      throw new ServiceUnavailableException(`Not ready: waiting for ${missing.join(', ')}`);
  }
}
