import { SeenRecords } from '@guardianx/collection';
import { Outbox } from '@guardianx/messaging';
import { Module } from '@nestjs/common';
import { AccessControlController } from '../access-control/access-control.controller';
import { ExportImportService } from '../access-control/export-import.service';
import { WebhookService } from '../access-control/webhook.service';
import { ActivityReports } from '../activity/activity-reports';
import { ActivityModule } from '../activity/activity.module';
import { DeviceStates } from '../activity/device-states';
import { SilenceWatch } from '../activity/silence-watch';
import { CollectorStates } from '../collectors/collector-states';
import { Collectors } from '../collectors/collectors';
import { DeadLettersController } from '../dead-letters/dead-letters.controller';
import { DeadLettersService } from '../dead-letters/dead-letters.service';
import { DemoController } from '../demo/demo.controller';
import { DemoService } from '../demo/demo.service';
import { Listeners } from '../listeners/listeners';
import { PanelListeners } from '../panels/panel-listeners';
import { PanelReceiver } from '../panels/panel-receiver';
import { RecentFrames } from '../panels/recent-frames';
import { RetentionSettings } from '../retention/retention-settings';
import { RetentionController } from '../retention/retention.controller';
import { ElasticsearchController } from '../shippers/elasticsearch/elasticsearch.controller';
import { OtlpController } from '../shippers/otlp/otlp.controller';
import { ShipperIntake } from '../shippers/shipper-intake';
import { HecController } from '../shippers/splunk-hec/hec.controller';
import { HecService } from '../shippers/splunk-hec/hec.service';
import { SourceEditor } from '../sources/source-editor';
import { SourceReports } from '../sources/source-reports';
import { SourceTable } from '../sources/source-table';
import { SourcesController } from '../sources/sources.controller';
import { SyslogListeners } from '../syslog/syslog-listeners';
import { WarningsController } from '../warnings/warnings.controller';
import { Backlog } from './backlog';
import { HttpIntakeService } from './http-intake.service';
import { IntakeController } from './intake.controller';
import { IntakeService } from './intake.service';

@Module({
  imports: [ActivityModule],
  controllers: [
    IntakeController,
    HecController,
    ElasticsearchController,
    OtlpController,
    WarningsController,
    AccessControlController,
    SourcesController,
    DeadLettersController,
    DemoController,
    RetentionController,
  ],
  providers: [
    IntakeService,
    Backlog,
    HttpIntakeService,
    ShipperIntake,
    HecService,
    WebhookService,
    ExportImportService,
    SeenRecords,
    SyslogListeners,
    PanelListeners,
    PanelReceiver,
    RecentFrames,
    Listeners,
    Collectors,
    CollectorStates,
    SourceTable,
    SourceEditor,
    SourceReports,
    ActivityReports,
    SilenceWatch,
    DeviceStates,
    DeadLettersService,
    Outbox,
    DemoService,
    RetentionSettings,
  ],
})
export class IntakeModule {}
