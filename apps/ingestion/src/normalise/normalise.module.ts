import { Module } from '@nestjs/common';
import { ActivityModule } from '../activity/activity.module';
import { Ledger } from './ledger';
import { NormaliseConsumer } from './normalise.consumer';

@Module({ imports: [ActivityModule], controllers: [NormaliseConsumer], providers: [Ledger] })
export class NormaliseModule {}
