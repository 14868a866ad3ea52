import { Module } from '@nestjs/common';
import { DemoController } from '../demo/demo.controller';
import { DemoService } from '../demo/demo.service';
import { SyslogListener } from '../syslog/syslog.listener';
import { HttpIntakeService } from './http-intake.service';
import { IntakeController } from './intake.controller';
import { IntakeService } from './intake.service';

@Module({
  controllers: [IntakeController, DemoController],
  providers: [IntakeService, HttpIntakeService, SyslogListener, DemoService],
})
export class IntakeModule {}
