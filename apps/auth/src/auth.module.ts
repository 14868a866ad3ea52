import { Outbox } from '@guardianx/messaging';
import { Module } from '@nestjs/common';
import { MongooseModule } from '@nestjs/mongoose';
import { ApiKeyRecord, apiKeyRecordSchema } from './api-keys/api-key.schema';
import { ApiKeysController } from './api-keys/api-keys.controller';
import { ApiKeysService } from './api-keys/api-keys.service';
import { SessionRecord, sessionRecordSchema } from './sessions/session.schema';
import { SessionsController } from './sessions/sessions.controller';
import { SessionsService } from './sessions/sessions.service';
import { SetupController } from './setup/setup.controller';
import { SetupService } from './setup/setup.service';
import { SigningKeyRecord, signingKeyRecordSchema } from './signing-keys/signing-key.schema';
import { SigningKeysController } from './signing-keys/signing-keys.controller';
import { SigningKeysService } from './signing-keys/signing-keys.service';
import { UserRecord, userRecordSchema } from './users/user.schema';
import { UsersService } from './users/users.service';

@Module({
  imports: [
    MongooseModule.forFeature([
      { name: UserRecord.name, schema: userRecordSchema },
      { name: SessionRecord.name, schema: sessionRecordSchema },
      { name: SigningKeyRecord.name, schema: signingKeyRecordSchema },
      { name: ApiKeyRecord.name, schema: apiKeyRecordSchema },
    ]),
  ],
  controllers: [SetupController, SessionsController, SigningKeysController, ApiKeysController],
  providers: [
    Outbox,
    UsersService,
    SetupService,
    SessionsService,
    SigningKeysService,
    ApiKeysService,
  ],
})
export class AuthModule {}
