import { Injectable, type OnModuleInit } from '@nestjs/common';
import { InjectConnection } from '@nestjs/mongoose';
import type { Connection } from 'mongoose';

/** Brings the database to this release's form, before anything else uses it. */
@Injectable()
export class Upgrade implements OnModuleInit {
  constructor(@InjectConnection() private readonly connection: Connection) {}

  async onModuleInit(): Promise<void> {
    await Promise.all(Object.values(this.connection.models).map((model) => model.init()));
    await this.connection.collection('users').updateMany(
      { v: 1 },
      {
        $set: {
          v: 2,
          status: 'active',
          identities: [],
          factors: [],
          recoveryCodeHashes: [],
          mfaRequired: false,
          revision: 0,
        },
      },
    );
    await this.connection
      .collection('sessions')
      .updateMany({ v: 1 }, { $set: { v: 2, method: 'password', address: '', userAgent: '' } });
  }
}
