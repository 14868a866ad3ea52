import { groupBy } from '@guardianx/contracts';
import { Partitioners, type Kafka, type Message, type Producer } from 'kafkajs';
import { KafkaUnavailableError } from '../errors';
import { withDeadline } from '../waiting';

export interface Outgoing {
  topic: string;
  /** How many the topic has. */
  partitions: number;
  message: Message & { value: Buffer };
}

interface Waiting extends Omit<Outgoing, 'partitions'> {
  resolve: () => void;
  reject: (error: Error) => void;
}

const deadlineMs = 10_000;
const requestBytes = 900 * 1024;

/**
 * Sends in order, one request at a time; whatever queues up meanwhile travels in the next.
 *
 * After a failure kafkajs reuses the failed request's sequence numbers. Had the broker kept that
 * request after all, it would acknowledge the next one as a duplicate and drop it. So requests
 * never overlap, and a producer that has failed is replaced.
 *
 * When kafkajs retries a call that spans several brokers, it skips those that have answered, even
 * if they have since taken over a partition, and repeats itself to those that have not. The one
 * loses records and the other doubles them, and both report success. So each call is for one partition.
 */
export class Sender {
  private queue: Waiting[] = [];
  private producer: Producer | undefined;
  private draining: Promise<void> | undefined;
  private readonly partitioner = Partitioners.DefaultPartitioner();

  constructor(private readonly kafka: Kafka) {}

  async send(messages: Outgoing[]): Promise<void> {
    if (messages.length === 0) return;
    const acknowledged = messages.map((outgoing) => {
      const { topic } = outgoing;
      const message = { ...outgoing.message, partition: this.partitionOf(outgoing) };
      return new Promise<void>((resolve, reject) =>
        this.queue.push({ topic, message, resolve, reject }),
      );
    });
    this.draining ??= this.drain();
    await Promise.all(acknowledged);
  }

  async close(): Promise<void> {
    await this.draining;
    await this.producer?.disconnect();
  }

  private async drain(): Promise<void> {
    while (this.queue.length > 0) {
      const request = this.takeRequest();
      const isNew = !this.producer;
      const producer = (this.producer ??= this.createProducer());
      const sending = transmit(producer, request, isNew);
      try {
        await withDeadline(sending, deadlineMs);
      } catch (cause) {
        // What is still queued fails too: it must not overtake what was lost.
        const error = new KafkaUnavailableError(cause);
        for (const { reject } of [...request, ...this.queue.splice(0)]) reject(error);
        this.producer = undefined;
        sending.finally(() => producer.disconnect()).catch(() => undefined);
      }
    }
    this.draining = undefined;
  }

  private partitionOf({ topic, partitions, message }: Outgoing): number {
    if (message.partition !== undefined) return message.partition;
    const partitionMetadata = Array.from({ length: partitions }, (_, partitionId) => ({
      partitionId,
      partitionErrorCode: 0,
      leader: 0,
      replicas: [],
      isr: [],
    }));
    return this.partitioner({ topic, partitionMetadata, message });
  }

  private takeRequest(): Waiting[] {
    let bytes = 0;
    const overflow = this.queue.findIndex(
      ({ message }) => (bytes += message.value.length + 100) > requestBytes,
    );
    return this.queue.splice(0, overflow === -1 ? this.queue.length : Math.max(1, overflow));
  }

  private createProducer(): Producer {
    return this.kafka.producer({
      idempotent: true,
      allowAutoTopicCreation: false,
      createPartitioner: Partitioners.DefaultPartitioner,
      retry: { retries: 3, initialRetryTime: 100 },
    });
  }
}

/** Resolves the records of each partition as it is acknowledged, so that one failure costs no more. */
async function transmit(producer: Producer, request: Waiting[], connect: boolean): Promise<void> {
  if (connect) await producer.connect();
  const byPartition = groupBy(
    request,
    ({ topic, message }) => `${topic}/${message.partition ?? 0}`,
  );
  const results = await Promise.allSettled(
    [...byPartition.values()].map(async (records) => {
      const topic = records[0]?.topic ?? '';
      const messages = records.map(({ message }) => message);
      await producer.send({ topic, messages, acks: -1, timeout: deadlineMs });
      for (const { resolve } of records) resolve();
    }),
  );
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}
