import { Partitioners, type Kafka, type Message, type Producer } from 'kafkajs';
import { KafkaUnavailableError } from '../errors';
import { withDeadline } from '../waiting';

export interface Outgoing {
  topic: string;
  message: Message & { value: Buffer };
}

interface Waiting extends Outgoing {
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
 */
export class Sender {
  private queue: Waiting[] = [];
  private producer: Producer | undefined;
  private draining: Promise<void> | undefined;

  constructor(private readonly kafka: Kafka) {}

  async send(messages: Outgoing[]): Promise<void> {
    if (messages.length === 0) return;
    const acknowledged = messages.map(
      (outgoing) =>
        new Promise<void>((resolve, reject) => this.queue.push({ ...outgoing, resolve, reject })),
    );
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
        for (const { resolve } of request) resolve();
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

async function transmit(producer: Producer, request: Outgoing[], connect: boolean): Promise<void> {
  if (connect) await producer.connect();
  const topicMessages = [...new Set(request.map(({ topic }) => topic))].map((topic) => ({
    topic,
    messages: request.filter((outgoing) => outgoing.topic === topic).map(({ message }) => message),
  }));
  await producer.sendBatch({ acks: -1, timeout: deadlineMs, topicMessages });
}
