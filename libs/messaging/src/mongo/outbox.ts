import { portionsOf, topics, type Topic } from '@guardianx/contracts';
import { Injectable, Logger, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import {
  Db,
  MongoOperationTimeoutError,
  Timestamp,
  type ClientSession,
  type Collection,
} from 'mongodb';
import { Bus, type Publication } from '../bus';
import { messageOf } from '../errors';
import { coalesce } from '../waiting';
import { inTransaction } from './transaction';

interface Entry {
  v: 1;
  at: Timestamp;
  topic: string;
  /** `Publication[]` as JSON, which unlike BSON takes any key. */
  records: string;
}

const recordsPerEntry = 200;
const entriesPerRelay = 20;
/** While entries are known to wait, and otherwise. */
const [retryMs, sweepMs] = [5000, 30_000];

/** Announces a change if, and only if, it was committed: at least once, and in order. */
@Injectable()
export class Outbox implements OnModuleInit, OnModuleDestroy {
  private readonly logger = new Logger('Outbox');
  private readonly entries: Collection<Entry>;
  private sweep: NodeJS.Timeout | undefined;
  private isFailing = false;
  /** Zero from when an entry may be waiting until none is seen. */
  private emptyAt = 0;
  private isStopping = false;

  constructor(
    private readonly db: Db,
    private readonly bus: Bus,
  ) {
    this.entries = db.collection('outbox');
  }

  async onModuleInit(): Promise<void> {
    await this.entries.createIndex({ at: 1 });
    // Picks up what a crash or an outage left behind.
    this.sweep = setInterval(() => {
      if (Date.now() - this.emptyAt >= sweepMs) void this.flush();
    }, retryMs);
  }

  onModuleDestroy(): void {
    clearInterval(this.sweep);
    this.isStopping = true;
  }

  async add<T>(
    session: ClientSession,
    topic: Topic<T>,
    records: Publication<NoInfer<T>>[],
  ): Promise<void> {
    const entries = [...portionsOf(records, () => 1, recordsPerEntry)].map((portion): Entry => ({
      v: 1,
      // MongoDB replaces an empty timestamp with its own, which orders entries across replicas.
      at: new Timestamp({ t: 0, i: 0 }),
      topic: topic.name,
      records: JSON.stringify(portion),
    }));
    if (entries.length === 0) return;
    this.emptyAt = 0;
    await this.entries.insertMany(entries, { session });
  }

  /** Publishes what is waiting. It never fails: what cannot be sent now is sent later. */
  readonly flush = coalesce(async () => {
    try {
      this.emptyAt = 0;
      while (await this.entries.findOne({}, { projection: { _id: 1 } })) await this.relay();
      this.isFailing = false;
      this.emptyAt = Date.now();
    } catch (error) {
      // Another replica holds the entries and is sending them, or the next start will.
      if (error instanceof MongoOperationTimeoutError || this.isStopping) return;
      if (!this.isFailing) this.logger.warn(`Announcements are waiting: ${messageOf(error)}`);
      this.isFailing = true;
    }
  });

  private relay(): Promise<void> {
    return inTransaction(this.db, async (session) => {
      const entries = await this.entries
        .find({}, { session, sort: { at: 1 }, limit: entriesPerRelay })
        .toArray();
      // Deleting first locks the entries, so that another replica cannot overtake this one.
      await this.entries.deleteMany({ _id: { $in: entries.map(({ _id }) => _id) } }, { session });
      for (const entry of entries) {
        const topic = Object.values<Topic>(topics).find(({ name }) => name === entry.topic);
        if (!topic) throw new Error(`This release does not know the topic ${entry.topic}`);
        await this.bus.publish(topic, JSON.parse(entry.records) as Publication<unknown>[]);
      }
    });
  }
}
