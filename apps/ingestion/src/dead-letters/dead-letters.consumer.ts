import { topics, type RecordOf } from '@guardianx/contracts';
import { Consume, type Delivery } from '@guardianx/messaging';
import { Controller, type OnModuleInit } from '@nestjs/common';
import { Db } from 'mongodb';
import { createHash } from 'node:crypto';
import { deadLettersOf } from './dead-letter-record';
import { openLetter } from './open-letter';

@Controller()
export class DeadLettersConsumer implements OnModuleInit {
  constructor(private readonly db: Db) {}

  async onModuleInit(): Promise<void> {
    const expireAfterSeconds = topics.deadLetters.keep * 3600;
    await deadLettersOf(this.db).createIndexes([{ key: { failedAt: 1 }, expireAfterSeconds }]);
  }

  @Consume({ topic: topics.deadLetters, stage: 'dead-letters' })
  async keep({ records }: Delivery<RecordOf<typeof topics.deadLetters>>): Promise<void> {
    for (const { value: announced } of records) {
      const { topic, partition, offset, stage, reason, failedAt, value } = announced;
      // A stage that crashes just then sets the same record aside again. That is one letter.
      const _id = createHash('sha256')
        .update(JSON.stringify([topic, partition, offset, stage, value]))
        .digest('hex')
        .slice(0, 24);
      const letter = { _id, topic, partition, stage, bytes: Buffer.from(value, 'base64') };
      const { source = null, logs = [] } = (await openLetter(letter)) ?? {};
      const $setOnInsert = {
        ...letter,
        v: 1,
        reason,
        failedAt: new Date(failedAt),
        source,
        count: logs.length,
      } as const;
      await deadLettersOf(this.db).updateOne({ _id }, { $setOnInsert }, { upsert: true });
    }
  }
}
