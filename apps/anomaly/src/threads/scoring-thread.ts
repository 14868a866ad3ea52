import type { AnomalySetting } from '@guardianx/contracts';
import { lowerPriorityBy } from '@guardianx/platform';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { setFlagsFromString } from 'node:v8';
import { Piscina } from 'piscina';
import type { TrackCall } from './anomaly.worker';
import type { Track } from './track';

export const anomalyWorker = Symbol('the file of the worker that scores series');

export interface RemoteTrack {
  call<M extends keyof Track>(
    method: M,
    ...input: Parameters<Track[M]>
  ): Promise<ReturnType<Track[M]>>;
  close(): Promise<void>;
}

/** Holds the series, and does all training and scoring, so that the service never waits for them. */
@Injectable()
export class ScoringThread implements OnApplicationShutdown {
  private readonly pool: Piscina;

  constructor(@Inject(anomalyWorker) filename: string) {
    // `up` gives its processes a large young generation for events. A thread would inherit it.
    setFlagsFromString('--max-semi-space-size=4');
    this.pool = new Piscina({
      filename,
      name: 'call',
      minThreads: 1,
      maxThreads: 1,
      // A detection takes seconds, and alerts should not wait for it.
      ...lowerPriorityBy(10),
    });
  }

  onApplicationShutdown(): Promise<void> {
    return this.pool.destroy();
  }

  async open(setting: AnomalySetting): Promise<RemoteTrack> {
    const id = crypto.randomUUID();
    await this.pool.run({ id, setting }, { name: 'open' });
    return {
      call: (method, ...[input]) => this.pool.run({ id, method, input } satisfies TrackCall),
      close: () => this.pool.run(id, { name: 'close' }),
    };
  }
}
