import { Injectable, type OnModuleInit } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import type { ClientSession } from 'mongodb';
import { Model, type HydratedDocument } from 'mongoose';
import { PolicyRecord } from './policy.schema';

const only = { _id: 'policy' };

@Injectable()
export class PolicyStore implements OnModuleInit {
  constructor(@InjectModel(PolicyRecord.name) private readonly records: Model<PolicyRecord>) {}

  async onModuleInit(): Promise<void> {
    await this.records.updateOne(only, { $setOnInsert: { v: 1 } }, { upsert: true });
  }

  get(session?: ClientSession): Promise<PolicyRecord> {
    return this.records.findOne(only, null, { session }).orFail().lean();
  }

  /** Transactions that take it run one at a time. */
  take(session: ClientSession): Promise<HydratedDocument<PolicyRecord>> {
    return this.records
      .findOneAndUpdate(only, { $inc: { revision: 1 } }, { session, returnDocument: 'after' })
      .orFail();
  }
}
