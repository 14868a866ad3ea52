import { IntegrationsModule } from '@guardianx/collection';
import { Module } from '@nestjs/common';
import { SecurityHubConnector } from './aws/security-hub.connector';
import { DefenderConnector } from './azure/defender.connector';
import { FindingStore } from './findings/finding-store';
import { FindingsController } from './findings/findings.controller';
import { FindingsService } from './findings/findings.service';

@Module({
  controllers: [FindingsController],
  providers: [FindingStore, FindingsService],
  exports: [FindingStore],
})
class FindingsModule {}

export const cloudModule = IntegrationsModule.for(
  'cloud',
  [SecurityHubConnector, DefenderConnector],
  [FindingsModule],
);
