import { Module } from '@nestjs/common';
import { ActivityModule } from '../activity/activity.module';
import { GeoModule } from '../geo/geo.module';
import { KnownIndicatorsModule } from '../indicators/known-indicators.module';
import { KnownDirectory } from './known-directory';
import { Ledger } from './ledger';
import { NormaliseConsumer } from './normalise.consumer';
import { RawOffsets } from './raw-offsets';

@Module({
  imports: [ActivityModule, GeoModule, KnownIndicatorsModule],
  controllers: [NormaliseConsumer],
  providers: [Ledger, RawOffsets, KnownDirectory],
})
export class NormaliseModule {}
