import { routes, type Alarm, type Query, type Reply } from '@guardianx/contracts';
import { Route, ValidQuery } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { AlarmStore } from './alarm-store';

@Controller()
export class AlarmsController {
  constructor(private readonly alarms: AlarmStore) {}

  @Route(routes.listAlarms)
  list(
    @ValidQuery() query: Query<typeof routes.listAlarms>,
  ): Promise<Reply<typeof routes.listAlarms>> {
    return this.alarms.list(query);
  }

  @Route(routes.getAlarm)
  get(@Param('feedId') feedId: string, @Param('id') id: string): Promise<Alarm> {
    return this.alarms.get(feedId, id);
  }
}
