import { Module } from '@nestjs/common';
import { KnownIndicators } from './known-indicators';

@Module({ providers: [KnownIndicators], exports: [KnownIndicators] })
export class KnownIndicatorsModule {}
