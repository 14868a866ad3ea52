import {
  pageOf,
  topics,
  type Body,
  type Paging,
  type Reply,
  type routes,
} from '@guardianx/contracts';
import { apiKeyPrefix, hashToken, randomToken } from '@guardianx/credentials';
import { inTransaction, Outbox } from '@guardianx/messaging';
import { accessRecord, Config, pageWindow, type Caller } from '@guardianx/platform';
import { Injectable, NotFoundException, type OnApplicationBootstrap } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { Db, type ClientSession } from 'mongodb';
import { Model } from 'mongoose';
import { ApiKeyRecord, toAccessEntry, toApiKey } from './api-key.schema';

const active = { revokedAt: { $exists: false } };

@Injectable()
export class ApiKeysService implements OnApplicationBootstrap {
  constructor(
    @InjectModel(ApiKeyRecord.name) private readonly keys: Model<ApiKeyRecord>,
    private readonly db: Db,
    private readonly outbox: Outbox,
    private readonly config: Config,
  ) {}

  /** The database is the record: a new Kafka cluster, or a new secret, loses no key. */
  async onApplicationBootstrap(): Promise<void> {
    await this.keys.init();
    await this.announce((session) => this.keys.find().session(session).lean());
  }

  async list(paging: Paging): Promise<Reply<typeof routes.listApiKeys>> {
    const [records, total] = await Promise.all([
      this.keys.find(active, null, pageWindow(paging)).sort({ createdAt: -1 }).lean(),
      this.keys.countDocuments(active),
    ]);
    return { apiKeys: records.map(toApiKey), ...pageOf(paging, total) };
  }

  async create(
    caller: Caller,
    details: Body<typeof routes.createApiKey>,
  ): Promise<Reply<typeof routes.createApiKey>> {
    const token = apiKeyPrefix + randomToken();
    const record = { ...details, tokenHash: hashToken(token), createdBy: caller.id };
    const [created] = await this.announce(
      async (session) => [(await new this.keys(record).save({ session })).toObject()] as const,
    );
    return { ...toApiKey(created), token };
  }

  async revoke(id: string): Promise<void> {
    await this.announce(async (session) => {
      const revoked = await this.keys
        .findOneAndUpdate(
          { _id: id, ...active },
          { revokedAt: new Date() },
          { session, returnDocument: 'after' },
        )
        .lean();
      if (!revoked) throw new NotFoundException('API key not found');
      return [revoked];
    });
  }

  /** Makes a change, and tells every service of the keys that it gives back. */
  private async announce<T extends readonly ApiKeyRecord[]>(
    change: (session: ClientSession) => Promise<T>,
  ): Promise<T> {
    const changed = await inTransaction(this.db, async (session) => {
      const records = await change(session);
      const entries = records.map((record) =>
        accessRecord(this.config.secret, toAccessEntry(record)),
      );
      await this.outbox.add(session, topics.access, entries);
      return records;
    });
    await this.outbox.flush();
    return changed;
  }
}
