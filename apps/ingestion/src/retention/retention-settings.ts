import {
  topics,
  type Body,
  type Reply,
  type RetentionKind,
  type routes,
} from '@guardianx/contracts';
import { Config } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';

type Periods = Reply<typeof routes.getRetention>;
type Choices = Body<typeof routes.updateRetention>;

/** What an administrator has chosen. Where nobody has, the environment's setting holds. */
@Injectable()
export class RetentionSettings {
  private readonly settings: Collection<Choices & { _id: 'retention'; v: 1 }>;
  private readonly defaults: Record<RetentionKind, number>;

  constructor(db: Db, config: Config) {
    this.settings = db.collection('settings');
    this.defaults = { events: config.retentionDays, deadLetters: topics.deadLetters.keep / 24 };
  }

  async read(): Promise<Periods> {
    const chosen = await this.settings.findOne({ _id: 'retention' });
    const periodOf = (kind: RetentionKind) => ({
      days: chosen?.[kind] ?? this.defaults[kind],
      defaultDays: this.defaults[kind],
      isDefault: !chosen?.[kind],
    });
    return { events: periodOf('events'), deadLetters: periodOf('deadLetters') };
  }

  async update(choices: Choices): Promise<Periods> {
    const change = { $set: { v: 1, ...choices } } as const;
    await this.settings.updateOne({ _id: 'retention' }, change, { upsert: true });
    return this.read();
  }
}
