import { topics, type Topic } from '@guardianx/contracts';
import type { EachBatchPayload } from 'kafkajs';
import { randomUUID } from 'node:crypto';
import { Bus } from './bus';
import { KafkaUnavailableError } from './errors';
import { refusalOf } from './kafka/connection';

/** The records of one partition from `start`, up to but without `end`. */
export interface Stretch {
  topic: Topic;
  partition: number;
  start: number;
  end: number;
}

export interface StoredRecord {
  topic: Topic;
  partition: number;
  key: Buffer | null;
  value: Buffer;
}

const silenceMs = 60_000;

/** Copies records out of Kafka and back into it, byte for byte. */
export class TopicArchive extends Bus {
  /** The topics that are there. Unlike `connect`, it creates none and does not wait for Kafka. */
  async existingTopics(): Promise<Topic[]> {
    try {
      await this.admin.connect();
      const names = await this.admin.listTopics();
      return Object.values<Topic>(topics).filter((topic) => names.includes(this.nameOf(topic)));
    } catch (cause) {
      const refusal = refusalOf(cause, this.options);
      throw refusal ? new Error(refusal, { cause }) : new KafkaUnavailableError(cause);
    }
  }

  /** Gives `take` each record of the stretches, one at a time, and each partition's in order. */
  async read(stretches: Stretch[], take: (record: StoredRecord) => Promise<void>): Promise<void> {
    const left = new Set(
      stretches.filter(({ start, end }) => start < end).map((it) => ({ ...it })),
    );
    if (left.size === 0) return;
    const groupId = this.groupOf(`backup.${randomUUID()}`);
    const consumer = this.kafka.consumer({ groupId, maxWaitTimeInMs: 250 });
    let silence: NodeJS.Timeout | undefined;

    const copy = async (payload: EachBatchPayload) => {
      const { batch } = payload;
      const stretch = [...left].find(
        ({ topic, partition }) =>
          this.nameOf(topic) === batch.topic && partition === batch.partition,
      );
      if (!stretch) return void payload.pause();
      const { topic, partition, end } = stretch;
      for (const message of batch.messages) {
        const offset = Number(message.offset);
        if (offset < stretch.start) continue;
        if (offset > stretch.start && topic.keep !== 'latest')
          throw new Error(`Records of ${topic.name} expired while they were being copied`);
        if (offset < end)
          await take({
            topic,
            partition,
            key: message.key,
            value: message.value ?? Buffer.alloc(0),
          });
        stretch.start = offset + 1;
        if (stretch.start >= end) return void left.delete(stretch);
        silence?.refresh();
        await payload.heartbeat().catch(() => undefined);
      }
    };

    try {
      await consumer.connect();
      const names = new Set([...left].map(({ topic }) => this.nameOf(topic)));
      await consumer.subscribe({ topics: [...names], fromBeginning: true });
      await new Promise<void>((resolve, reject) => {
        silence = setTimeout(
          () => reject(new Error('The copy of the topics stood still')),
          silenceMs,
        );
        const eachBatch = (payload: EachBatchPayload) =>
          copy(payload).then(() => (left.size === 0 ? resolve() : undefined), reject);
        consumer.run({ autoCommit: false, eachBatch }).catch(reject);
        for (const { topic, partition, start } of left)
          consumer.seek({ topic: this.nameOf(topic), partition, offset: String(start) });
      });
    } finally {
      clearTimeout(silence);
      await consumer.disconnect();
    }
  }

  write(records: StoredRecord[]): Promise<void> {
    return this.sender.send(
      records.map(({ topic, ...message }) => ({
        topic: this.nameOf(topic),
        partitions: this.partitionCount(topic),
        message,
      })),
    );
  }

  /** Makes a stage that is not running go on from these offsets, one for each partition. */
  place(stage: string, topic: Topic, offsets: number[]): Promise<void> {
    return this.admin.setOffsets({
      groupId: this.groupOf(stage),
      topic: this.nameOf(topic),
      partitions: offsets.map((offset, partition) => ({ partition, offset: String(offset) })),
    });
  }
}
