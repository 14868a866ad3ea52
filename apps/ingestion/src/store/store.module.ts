import { Module } from '@nestjs/common';
import { DeadLettersConsumer } from '../dead-letters/dead-letters.consumer';
import { RetentionSettings } from '../retention/retention-settings';
import { BlockWriter } from './block-writer';
import { Retention } from './retention';
import { StoreConsumer } from './store.consumer';

@Module({
  controllers: [StoreConsumer, DeadLettersConsumer],
  providers: [BlockWriter, Retention, RetentionSettings],
})
export class StoreModule {}
