import { Module } from '@nestjs/common';
import { BlockWriter } from './block-writer';
import { Retention } from './retention';
import { StoreConsumer } from './store.consumer';

@Module({ controllers: [StoreConsumer], providers: [BlockWriter, Retention] })
export class StoreModule {}
