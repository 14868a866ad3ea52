import { Module } from '@nestjs/common';
import { Chain } from './chain/chain';
import { HeadStore } from './chain/head-store';
import { EntriesConsumer } from './entries/entries.consumer';
import { LogsController } from './logs/logs.controller';
import { LogsService } from './logs/logs.service';

@Module({
  controllers: [EntriesConsumer, LogsController],
  providers: [Chain, HeadStore, LogsService],
})
export class AuditModule {}
