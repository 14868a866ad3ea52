import { Module } from '@nestjs/common';
import { ActivityModule } from '../activity/activity.module';
import { GeoModule } from '../geo/geo.module';
import { Ledger } from './ledger';
import { NormaliseConsumer } from './normalise.consumer';

@Module({
  imports: [ActivityModule, GeoModule],
  controllers: [NormaliseConsumer],
  providers: [Ledger],
})
export class NormaliseModule {}
