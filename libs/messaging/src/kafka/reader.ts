import { Logger } from '@nestjs/common';
import type { Consumer, EachBatchPayload, KafkaMessage } from 'kafkajs';
import { once, setMaxListeners } from 'node:events';
import { messageOf } from '../errors';
import type { Handler, Subscription } from '../subscription';
import { backoffMs, pause } from '../waiting';
import { createClient, type Connection } from './connection';
import { deliver, type Fetched } from './deliver';
import { FetchWatch } from './fetch-watch';

export interface ReaderOptions<T> {
  clientId: string;
  brokerCount: number;
  topicName: string;
  groupId: string;
  subscription: Subscription<T>;
  handler: Handler<T>;
  deadLetter: (partition: number, record: Fetched, reason: string) => Promise<void>;
}

const heartbeatMs = 2000;
/**
 * A record ends the wait at once, and an idle consumer sends its heartbeat between two waits. For a
 * broker that leads none of its partitions kafkajs sleeps as long, which delays a stop or a failover.
 */
const fetchWaitMs = { oneBroker: 4000, several: 1500 };
/** The timeout is how long the partitions of a killed replica stay unread. */
const sharedGroup = { sessionTimeout: 10_000, heartbeatInterval: heartbeatMs };
/** Nobody waits to take over from the only member. */
const ownGroup = { sessionTimeout: 60_000, heartbeatInterval: 20_000 };

/**
 * One subscription, kept alive until it is stopped. kafkajs gives a consumer up for good after some
 * errors, so no handler's error is allowed to reach it, and one that has crashed is replaced.
 */
export class Reader<T> {
  /** Resolves once the reader has its place in the topic. */
  readonly positioned: Promise<void>;
  private onPositioned = (): void => undefined;
  private readonly logger = new Logger('Kafka');
  private readonly stopping = new AbortController();
  private readonly running: Promise<void>;
  private assigned: number[] = [];
  private failures = 0;
  /** The last record dealt with in each partition, whether or not its offset got committed. */
  private readonly lastDone = new Map<number, Pick<KafkaMessage, 'offset' | 'timestamp'>>();

  constructor(
    private readonly connection: Connection,
    private readonly options: ReaderOptions<T>,
  ) {
    this.positioned = new Promise((resolve) => (this.onPositioned = resolve));
    setMaxListeners(0, this.stopping.signal);
    this.running = this.keepReading();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async keepReading(): Promise<void> {
    const { signal } = this.stopping;
    const { clientId, brokerCount, groupId, subscription } = this.options;
    while (!signal.aborted) {
      const fetches = new FetchWatch(this.onPositioned);
      const consumer = createClient(clientId, this.connection, fetches.socketFactory).consumer({
        groupId,
        ...(subscription.everyReplica ? ownGroup : sharedGroup),
        rebalanceTimeout: 20_000,
        maxWaitTimeInMs: fetchWaitMs[brokerCount === 1 ? 'oneBroker' : 'several'],
        allowAutoTopicCreation: false,
        retry: {
          retries: 5,
          initialRetryTime: 100,
          restartOnFailure: () => Promise.resolve(false),
        },
      });
      try {
        await this.readUntilStopped(consumer);
      } catch (error) {
        // The first few are ordinary: a broker that has just started takes a moment to serve groups.
        if (this.failures++ % 20 === 3) {
          this.logger.warn(`${subscription.stage} is reconnecting: ${messageOf(error)}`);
        }
      }
      const leaving = consumer.disconnect();
      fetches.abandon();
      await leaving.catch(() => undefined);
      await pause(backoffMs(this.failures), signal);
    }
  }

  private async readUntilStopped(consumer: Consumer): Promise<void> {
    const { topicName, subscription } = this.options;
    const crashed = new AbortController();
    consumer.on(consumer.events.CRASH, ({ payload }) => crashed.abort(payload.error));
    consumer.on(consumer.events.GROUP_JOIN, ({ payload }) => {
      this.assigned = payload.memberAssignment[topicName] ?? [];
    });
    consumer.on(consumer.events.FETCH, () => {
      this.failures = 0;
      this.onPositioned();
    });

    await consumer.connect();
    await consumer.subscribe({
      topics: [topicName],
      fromBeginning: subscription.everyReplica !== 'from-now',
    });
    await consumer.run({
      eachBatchAutoResolve: false,
      partitionsConsumedConcurrently: 8,
      eachBatch: (payload) => this.receive(payload),
    });
    if (!this.stopping.signal.aborted) {
      await once(this.stopping.signal, 'abort', { signal: crashed.signal }).catch(() => undefined);
    }
    crashed.signal.throwIfAborted();
  }

  private async receive(payload: EachBatchPayload): Promise<void> {
    const { batch } = payload;
    const { subscription, handler, deadLetter } = this.options;
    const startedAt = Date.now();
    const resolve = (offset: number) => {
      const { timestamp = '' } =
        batch.messages.findLast((message) => message.offset === String(offset)) ?? {};
      this.lastDone.set(batch.partition, { offset: String(offset), timestamp });
      payload.resolveOffset(String(offset));
      subscription.onProgress?.(offset);
    };

    // A handler that outlasts the session cannot commit. Doing its work again would never end.
    const done = this.lastDone.get(batch.partition);
    const doneCount =
      1 +
      batch.messages.findIndex(
        ({ offset, timestamp }) => offset === done?.offset && timestamp === done.timestamp,
      );
    if (done && doneCount > 0) resolve(Number(done.offset));

    // kafkajs sends heartbeats only between batches, and a handler may be waiting out an outage.
    const interrupted = new AbortController();
    const interrupt = () => interrupted.abort();
    const heartbeat = setInterval(() => void payload.heartbeat().catch(interrupt), heartbeatMs);
    this.stopping.signal.addEventListener('abort', interrupt);
    if (this.stopping.signal.aborted) interrupt();
    try {
      const last = await deliver(
        {
          partition: batch.partition,
          assigned: this.assigned,
          subscription,
          handler,
          logger: this.logger,
          signal: interrupted.signal,
          deadLetter: (record, reason) => deadLetter(batch.partition, record, reason),
          resolve,
        },
        batch.messages.slice(doneCount).map(({ offset, value }) => ({
          offset: Number(offset),
          bytes: value ?? Buffer.alloc(0),
        })),
      );
      const { paceMs } = subscription;
      if (paceMs && last !== undefined && batch.offsetLag() === '0') {
        const dueAt = startedAt + (typeof paceMs === 'number' ? paceMs : paceMs(last));
        await pause(Math.max(0, dueAt - Date.now()), interrupted.signal);
      }
    } catch (error) {
      // Whatever was not resolved is fetched again, here or by the partition's next owner.
      if (!interrupted.signal.aborted) throw error;
    } finally {
      clearInterval(heartbeat);
      this.stopping.signal.removeEventListener('abort', interrupt);
    }
  }
}
