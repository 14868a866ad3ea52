import type { Topic } from '@guardianx/contracts';
import { EventEmitter, once } from 'node:events';
import type { ActiveSubscription, Bus } from './bus';
import { KafkaUnavailableError } from './errors';
import { coalesce } from './waiting';

const catchUpDeadlineMs = 10_000;

/** Follows a compacted, single-partition topic from its start, to keep a table in memory. */
export class Follower<T> {
  private position = 0;
  private readonly progress = new EventEmitter();
  private readonly subscription: ActiveSubscription;

  constructor(
    private readonly bus: Bus,
    private readonly topic: Topic<T>,
    stage: string,
    apply: (value: T) => void,
  ) {
    const onProgress = (offset: number) => {
      this.position = offset + 1;
      this.progress.emit('moved');
    };
    this.subscription = bus.subscribe(
      { topic, stage, everyReplica: 'from-start', onProgress },
      ({ records }) => {
        for (const { value } of records) apply(value);
      },
    );
  }

  /** Resolves once all that was published before the call has been applied. */
  readonly catchUp = coalesce(async () => {
    const [end = 0] = await this.bus.endOffsets(this.topic);
    const signal = AbortSignal.timeout(catchUpDeadlineMs);
    while (this.position < end) {
      await once(this.progress, 'moved', { signal }).catch(() => {
        throw new KafkaUnavailableError(`${this.topic.name} was not read to its end in time`);
      });
    }
  });

  stop(): Promise<void> {
    return this.subscription.stop();
  }
}
