import { closedStatuses, groupBy, topics, type IncidentChange } from '@guardianx/contracts';
import { Consume, type Delivery } from '@guardianx/messaging';
import { Controller } from '@nestjs/common';
import { IncidentReader } from '../incidents/incident-reader';
import { InvestigationQueue, type Wanted } from './investigation-queue';
import { grownOutline, nextRunAt } from './reasoning/growth';

@Controller()
export class IncidentChangesConsumer {
  constructor(
    private readonly incidents: IncidentReader,
    private readonly queue: InvestigationQueue,
  ) {}

  @Consume({ topic: topics.incidents, stage: 'investigate', paceMs: 500 })
  async follow({ records }: Delivery<IncidentChange>): Promise<void> {
    const changes = records.map(({ value }) => value);
    const byIncident = groupBy(changes, ({ incident }) => incident.id);
    const ids = [...byIncident.keys()];
    const [incidents, queued] = [await this.incidents.findAll(ids), await this.queue.findAll(ids)];
    const wanted: Wanted[] = [];
    for (const [id, own] of byIncident) {
      const incident = incidents.get(id);
      if (!incident || incident.mergedInto || closedStatuses.includes(incident.status)) continue;
      const known = queued.get(id);
      const added = own.flatMap((change) => change.added);
      const outline = grownOutline(known?.outline, { incident, added });
      if (!outline) continue;
      const runs = known?.runs ?? 0;
      const at = new Date(nextRunAt(Date.now(), runs, known?.startedAt?.getTime()));
      wanted.push({ incident, at, outline, cause: known?.startedAt ? 'grown' : 'new' });
    }
    await this.queue.add(wanted);
  }
}
