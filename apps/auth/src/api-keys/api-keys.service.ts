import { pageOf, type Body, type Paging, type Reply, type routes } from '@guardianx/contracts';
import { apiKeyPrefix, hashToken, randomToken } from '@guardianx/credentials';
import { pageWindow, type SignedIn } from '@guardianx/platform';
import {
  BadRequestException,
  Injectable,
  NotFoundException,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { Model } from 'mongoose';
import { Changes, itself } from '../changes/changes';
import { ApiKeyRecord, toAccessEntry, toApiKey } from './api-key.schema';

const active = { revokedAt: { $exists: false } };

@Injectable()
export class ApiKeysService implements OnApplicationBootstrap {
  constructor(
    @InjectModel(ApiKeyRecord.name) private readonly keys: Model<ApiKeyRecord>,
    private readonly changes: Changes,
  ) {}

  /** The database is the record: a new Kafka cluster, or a new secret, loses no key. */
  async onApplicationBootstrap(): Promise<void> {
    await this.changes.make(itself, async ({ session, announce }) => {
      // Writing makes a revocation on another replica wait, so that this cannot undo it.
      await this.keys.updateMany(active, { updatedAt: new Date() }, { session });
      (await this.keys.find().session(session).lean()).map(toAccessEntry).forEach(announce);
    });
  }

  async list(paging: Paging): Promise<Reply<typeof routes.listApiKeys>> {
    const [records, total] = await Promise.all([
      this.keys.find(active, null, pageWindow(paging)).sort({ createdAt: -1 }).lean(),
      this.keys.countDocuments(active),
    ]);
    return { apiKeys: records.map(toApiKey), ...pageOf(paging, total) };
  }

  create(
    by: SignedIn,
    given: Body<typeof routes.createApiKey>,
  ): Promise<Reply<typeof routes.createApiKey>> {
    if (given.expiresAt && Date.parse(given.expiresAt) <= Date.now())
      throw new BadRequestException('expiresAt: That time has passed');
    const token = apiKeyPrefix + randomToken();
    const fields = { ...given, tokenHash: hashToken(token), createdBy: by.caller.id };
    return this.changes.make(by, async ({ session, announce, audit }) => {
      const record = (await new this.keys(fields).save({ session })).toObject();
      announce(toAccessEntry(record));
      audit({ type: 'api_key_created', details: { key_id: record._id, ...given } });
      return { ...toApiKey(record), token };
    });
  }

  revoke(by: SignedIn, id: string): Promise<void> {
    return this.changes.make(by, async ({ session, announce, audit }) => {
      const record = await this.keys
        .findOneAndUpdate(
          { _id: id, ...active },
          { revokedAt: new Date() },
          { session, returnDocument: 'after' },
        )
        .lean();
      if (!record) throw new NotFoundException('API key not found');
      announce(toAccessEntry(record));
      audit({ type: 'api_key_revoked', details: { key_id: id, name: record.name } });
    });
  }
}
