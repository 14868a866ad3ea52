import { Module } from '@nestjs/common';
import { Ledger } from './ledger';
import { NormaliseConsumer } from './normalise.consumer';

@Module({ controllers: [NormaliseConsumer], providers: [Ledger] })
export class NormaliseModule {}
