import { Module } from '@nestjs/common';
import { AllowList } from '../allow-list/allow-list';
import { AllowListController } from '../allow-list/allow-list.controller';
import { Distributor } from '../distribution/distributor';
import { LookUp } from '../look-up/look-up';
import { LookUpController } from '../look-up/look-up.controller';
import { IndicatorCollections } from './collections';
import { EntryWriter } from './entry-writer';
import { IndicatorStore } from './indicator-store';

@Module({
  controllers: [AllowListController, LookUpController],
  providers: [IndicatorCollections, EntryWriter, IndicatorStore, Distributor, AllowList, LookUp],
  exports: [IndicatorStore],
})
export class IndicatorsModule {}
