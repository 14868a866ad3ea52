import { routes, type Alert, type Body, type Query, type Reply } from '@guardianx/contracts';
import { CurrentCaller, Route, ValidBody, ValidQuery, type Caller } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { AlertsService } from './alerts.service';
import { TriageService } from './triage.service';

@Controller()
export class AlertsController {
  constructor(
    private readonly alerts: AlertsService,
    private readonly triage: TriageService,
  ) {}

  @Route(routes.listAlerts)
  list(
    @ValidQuery() query: Query<typeof routes.listAlerts>,
  ): Promise<Reply<typeof routes.listAlerts>> {
    return this.alerts.list(query);
  }

  @Route(routes.countNewAlerts)
  countNew(): Promise<Reply<typeof routes.countNewAlerts>> {
    return this.alerts.countNew();
  }

  @Route(routes.getAlert)
  get(@Param('id') id: string): Promise<Alert> {
    return this.alerts.get(id);
  }

  @Route(routes.updateAlert)
  update(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @ValidBody() body: Body<typeof routes.updateAlert>,
  ): Promise<Alert> {
    return this.triage.update(caller, id, body);
  }

  @Route(routes.updateAlerts)
  updateMany(
    @CurrentCaller() caller: Caller,
    @ValidBody() body: Body<typeof routes.updateAlerts>,
  ): Promise<Reply<typeof routes.updateAlerts>> {
    return this.triage.updateMany(caller, body);
  }

  @Route(routes.addAlertNote)
  addNote(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @ValidBody() { text }: Body<typeof routes.addAlertNote>,
  ): Promise<Alert> {
    return this.triage.addNote(caller, id, text);
  }

  @Route(routes.removeDemoAlerts)
  async removeDemo(): Promise<Reply<typeof routes.removeDemoAlerts>> {
    await this.alerts.removeDemo();
    return { success: true };
  }
}
