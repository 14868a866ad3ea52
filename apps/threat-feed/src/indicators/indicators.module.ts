import { Module } from '@nestjs/common';
import { IndicatorCollections } from './collections';
import { EntryWriter } from './entry-writer';
import { IndicatorStore } from './indicator-store';

@Module({
  providers: [IndicatorCollections, EntryWriter, IndicatorStore],
  exports: [IndicatorStore],
})
export class IndicatorsModule {}
