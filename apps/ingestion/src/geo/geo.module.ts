import { Module } from '@nestjs/common';
import { AddressesController } from './addresses.controller';
import { Geography } from './geography';

@Module({ controllers: [AddressesController], providers: [Geography], exports: [Geography] })
export class GeoModule {}
