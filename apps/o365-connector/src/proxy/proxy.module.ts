import { Module } from '@nestjs/common';
import { TenantLimitsModule } from '../tenant/tenant-limits';
import { OwnPulls } from './own-pulls';
import { ProxyController } from './proxy.controller';
import { SavedTenants } from './saved-tenants';

@Module({
  imports: [TenantLimitsModule],
  controllers: [ProxyController],
  providers: [SavedTenants, OwnPulls],
})
export class ProxyModule {}
