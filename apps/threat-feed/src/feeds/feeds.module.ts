import { Module } from '@nestjs/common';
import { AlarmStore } from '../alarms/alarm-store';
import { AlarmsController } from '../alarms/alarms.controller';
import { IndicatorsModule } from '../indicators/indicators.module';
import { ListsController } from '../lists/lists.controller';
import { ListsService } from '../lists/lists.service';
import { MispConnector } from '../misp/misp.connector';
import { OtxConnector } from '../otx/otx.connector';
import { PulseStore } from '../pulses/pulse-store';
import { PulsesController } from '../pulses/pulses.controller';
import { TaxiiConnector } from '../taxii/taxii.connector';
import { UsmConnector } from '../usm/usm.connector';
import { FeedsController } from './feeds.controller';
import { ReportVersions } from './report-versions';

export const feedConnectors = [OtxConnector, UsmConnector, TaxiiConnector, MispConnector];

/** Keeps and serves what the feeds bring. It exports what their connectors write to. */
@Module({
  imports: [IndicatorsModule],
  controllers: [FeedsController, PulsesController, AlarmsController, ListsController],
  providers: [PulseStore, AlarmStore, ListsService, ReportVersions],
  exports: [IndicatorsModule, PulseStore, AlarmStore, ReportVersions],
})
export class FeedsModule {}
