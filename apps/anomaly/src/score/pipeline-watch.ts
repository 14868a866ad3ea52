import { Bus, coalesce, KafkaUnavailableError, pause, PipelineDrain } from '@guardianx/messaging';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { once } from 'node:events';

const askEveryMs = 250;

/** Knows when all that was received has been stored and measured, so that no bucket is half full. */
@Injectable()
export class PipelineWatch implements OnModuleDestroy {
  private readonly stopping = new AbortController();
  private readonly drain: PipelineDrain;

  constructor(bus: Bus) {
    this.drain = new PipelineDrain(bus, ['measure', 'store'], askEveryMs);
  }

  onModuleDestroy(): void {
    this.stopping.abort();
  }

  /** Waits for what has been received so far. It throws only when `signal` aborts. */
  async catchUp(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const done = new AbortController();
    const abandoned = once(signal, 'abort', { signal: done.signal });
    await Promise.race([this.drainAll(), abandoned]).finally(() => done.abort());
    for (const either of [signal, this.stopping.signal]) either.throwIfAborted();
  }

  /** All settings share one set of questions to Kafka. */
  private readonly drainAll = coalesce(async () => {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      try {
        await this.drain.wait(signal);
        return;
      } catch (error) {
        if (!(error instanceof KafkaUnavailableError)) throw error;
        await pause(1000, signal);
      }
    }
  });
}
