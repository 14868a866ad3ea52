import { topics, type Topic } from '@guardianx/contracts';
import { Logger } from '@nestjs/common';
import type { Admin, Kafka } from 'kafkajs';
import { randomUUID } from 'node:crypto';
import { KafkaUnavailableError, messageOf } from './errors';
import { encodeRecord } from './kafka/codec';
import { createClient, refusalOf, type Connection } from './kafka/connection';
import { createTopics, type TopicLayout } from './kafka/create-topics';
import { stopIdleTimerLoop } from './kafka/idle-timer-fix';
import { doneOf, inOrder, lagBetween } from './kafka/offsets';
import { Reader } from './kafka/reader';
import { Sender, type Outgoing } from './kafka/sender';
import type { Handler, Subscription } from './subscription';
import { backoffMs, pause, withDeadline } from './waiting';

stopIdleTimerLoop();

export interface BusOptions extends Connection, TopicLayout {
  /** Goes in front of every topic and group, so that installations can share a cluster. */
  namespace: string;
  onDeadLetter?: (stage: string) => void;
}

/** With neither a key nor a partition, records go to each partition in turn. */
export interface Publication<T> {
  value: T;
  key?: string;
  partition?: number;
}

export interface ActiveSubscription {
  /** Resolves once nothing that is published afterwards can be missed. */
  positioned: Promise<void>;
  stop: () => Promise<void>;
}

const adminDeadlineMs = 5000;

function answerTo<T>(question: Promise<T>): Promise<T> {
  return withDeadline(question, adminDeadlineMs).catch((error: unknown) => {
    throw new KafkaUnavailableError(error);
  });
}

/** A process's connection to Kafka. */
export class Bus {
  private readonly logger = new Logger('Kafka');
  protected readonly kafka: Kafka;
  protected readonly admin: Admin;
  protected readonly sender: Sender;
  private partitionCounts = new Map<string, number>();
  private brokerCount = 0;

  constructor(protected readonly options: BusOptions) {
    this.kafka = createClient(options.namespace, options);
    this.admin = this.kafka.admin({ retry: { retries: 2, initialRetryTime: 100 } });
    this.sender = new Sender(this.kafka);
  }

  /** Waits for Kafka for as long as it takes, and creates the topics. A refusal is thrown. */
  async connect(partitions = this.options.partitions): Promise<void> {
    const wanted = new Map(
      Object.values<Topic>(topics).map((topic) => [this.nameOf(topic), topic]),
    );
    for (let failures = 0; ; failures++) {
      try {
        await this.admin.connect();
        this.partitionCounts = await createTopics(this.admin, wanted, {
          ...this.options,
          partitions,
        });
        this.brokerCount = (await this.admin.describeCluster()).brokers.length;
        return;
      } catch (error) {
        const refusal = refusalOf(error, this.options);
        if (refusal) throw new Error(refusal, { cause: error });
        // The first few failures are ordinary: a new topic takes a moment to get its leader.
        if (failures % 20 === 4) {
          this.logger.warn(
            `Waiting for Kafka at ${this.options.brokers.join(',')}: ${messageOf(error)}`,
          );
        }
        await pause(backoffMs(failures));
      }
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.sender.close(), this.admin.disconnect()]);
  }

  partitionCount(topic: Topic): number {
    const count = this.partitionCounts.get(this.nameOf(topic));
    if (count === undefined) throw new Error('The bus is not connected yet');
    return count;
  }

  /**
   * Resolves once every in-sync replica has the records, which keep their order. Each is serialised
   * before the next is asked for, so a generator never has more than one in memory.
   */
  async publish<T>(
    topic: Topic<T>,
    records: Iterable<Publication<NoInfer<T>>> | AsyncIterable<Publication<NoInfer<T>>>,
  ): Promise<void> {
    const messages: Outgoing[] = [];
    for await (const { value, key, partition } of records) {
      messages.push({
        topic: this.nameOf(topic),
        partitions: this.partitionCount(topic),
        message: { key, partition, value: await encodeRecord(topic, value) },
      });
    }
    await this.sender.send(messages);
  }

  subscribe<T>(subscription: Subscription<T>, handler: Handler<T>): ActiveSubscription {
    const { topic, stage, everyReplica } = subscription;
    const groupId = this.groupOf(everyReplica ? `${stage}.${randomUUID()}` : stage);
    const reader = new Reader(this.options, {
      clientId: this.options.namespace,
      brokerCount: this.brokerCount,
      topicName: this.nameOf(topic),
      groupId,
      subscription,
      handler,
      deadLetter: async (partition, { offset, bytes }, reason) => {
        const letter = {
          topic: topic.name,
          partition,
          offset,
          stage,
          reason,
          failedAt: Date.now(),
        };
        await this.publish(topics.deadLetters, [
          { value: { ...letter, value: bytes.toString('base64') } },
        ]);
        this.logger.error(`${stage} set aside ${topic.name} ${partition}:${offset}: ${reason}`);
        this.options.onDeadLetter?.(stage);
      },
    });
    return {
      positioned: reader.positioned,
      stop: async () => {
        await reader.stop();
        // Kafka expires an unused group by itself, so this is only tidiness.
        if (everyReplica) await this.admin.deleteGroups([groupId]).catch(() => undefined);
      },
    };
  }

  /** The offset that the next record of each partition will get. */
  async endOffsets(topic: Topic): Promise<number[]> {
    const offsets = await answerTo(this.admin.fetchTopicOffsets(this.nameOf(topic)));
    return inOrder(offsets).map(({ high }) => Number(high));
  }

  /** For each partition, the offset before which a stage has dealt with every record. */
  async doneOffsets(topic: Topic, stage: string): Promise<number[]> {
    const name = this.nameOf(topic);
    const [held, [committed]] = await answerTo(
      Promise.all([
        this.admin.fetchTopicOffsets(name),
        this.admin.fetchOffsets({ groupId: this.groupOf(stage), topics: [name] }),
      ]),
    );
    return doneOf(held, committed);
  }

  /** Those of the stages whose partitions are in the hands of live replicas. */
  async whichRun(stages: string[]): Promise<string[]> {
    const { groups } = await answerTo(
      this.admin.describeGroups(stages.map((stage) => this.groupOf(stage))),
    );
    const stable = groups.filter(({ state }) => state === 'Stable').map(({ groupId }) => groupId);
    return stages.filter((stage) => stable.includes(this.groupOf(stage)));
  }

  async areRunning(stages: string[]): Promise<boolean> {
    return (await this.whichRun(stages)).length === stages.length;
  }

  /** The lag of many stages. Each topic is asked about once, however many of them read it. */
  async lagsOf(stages: Record<string, Topic>): Promise<Map<string, number>> {
    const ofTopics = new Map(
      [...new Set(Object.values(stages))].map((topic) => [
        topic,
        this.admin.fetchTopicOffsets(this.nameOf(topic)),
      ]),
    );
    const lags = Object.entries(stages).map(async ([stage, topic]) => {
      const [held = [], [committed]] = await Promise.all([
        ofTopics.get(topic),
        this.admin.fetchOffsets({ groupId: this.groupOf(stage), topics: [this.nameOf(topic)] }),
      ]);
      const ends = inOrder(held).map(({ high }) => Number(high));
      return [stage, lagBetween(ends, doneOf(held, committed))] as const;
    });
    return new Map(await answerTo(Promise.all(lags)));
  }

  protected groupOf(stage: string): string {
    return `${this.options.namespace}.${stage}`;
  }

  protected nameOf(topic: Topic): string {
    return `${this.options.namespace}.${topic.name}`;
  }
}
