import { LogPublisher } from '@guardianx/collection';
import { Module } from '@nestjs/common';
import { KnownIndicatorsModule } from '../indicators/known-indicators.module';
import { HuntNotices } from './hunt-notices';
import { Hunter } from './hunter';

@Module({ imports: [KnownIndicatorsModule], providers: [Hunter, HuntNotices, LogPublisher] })
export class HuntModule {}
