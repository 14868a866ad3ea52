import { messageOf, nextBeat } from '@guardianx/messaging';
import { Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';

/** A provider that does one piece of work again and again, for as long as its service runs. */
export abstract class Periodic implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly stopping = new AbortController();
  private running: Promise<void> | undefined;

  constructor(private readonly everyMs: number) {}

  protected abstract tick(): Promise<void>;

  onApplicationBootstrap(): void {
    this.running = this.repeat(this.stopping.signal);
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async repeat(signal: AbortSignal): Promise<void> {
    let isFailing = false;
    while (!signal.aborted) {
      try {
        await this.tick();
        isFailing = false;
      } catch (error) {
        if (!isFailing) Logger.warn(`Will try again: ${messageOf(error)}`, this.constructor.name);
        isFailing = true;
      }
      await nextBeat(this.everyMs, signal);
    }
  }
}
