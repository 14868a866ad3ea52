import { groupBy, topics, type IncidentChange, type IncidentSummary } from '@guardianx/contracts';
import { Consume, type Delivery } from '@guardianx/messaging';
import { Controller } from '@nestjs/common';
import { CurrentIncident } from '../actions/current-incident';
import { Decisions } from '../actions/decisions';
import { PlaybookLibrary, type LoadedPlaybook } from '../playbooks/playbook-library';
import { Merges } from './merges';
import { RunStarter } from './run-starter';

const liveIn = (changes: IncidentChange[]) =>
  changes.flatMap(({ added }) => added).filter(({ backfill }) => !backfill);

@Controller()
export class TriggersConsumer {
  constructor(
    private readonly library: PlaybookLibrary,
    private readonly incidents: CurrentIncident,
    private readonly starter: RunStarter,
    private readonly merges: Merges,
    private readonly decisions: Decisions,
  ) {}

  @Consume({ topic: topics.incidents, stage: 'playbooks', paceMs: 250 })
  async follow({ records }: Delivery<IncidentChange>): Promise<void> {
    const playbooks = (await this.library.all()).filter(({ enabled }) => enabled);
    const changes = records.map(({ value }) => value);
    const byIncident = groupBy(changes, ({ incident }) => incident.id);
    // As they are now: a record may be old, or a repeat.
    const incidents = await this.incidents.findAll([...byIncident.keys()]);
    for (const [id, own] of byIncident) {
      const incident = incidents.get(id);
      if (!incident) continue;
      if (incident.id !== id) await this.merges.handOver(id, incident);
      if (incident.closedAt === null) await this.trigger(playbooks, incident, own);
      else await this.decisions.withdrawApprovals(incident);
    }
  }

  private async trigger(
    playbooks: LoadedPlaybook[],
    incident: IncidentSummary,
    changes: IncidentChange[],
  ): Promise<void> {
    const findings = {
      'incident-opened': liveIn(changes.filter(({ change }) => change === 'created')),
      'finding-added': liveIn(changes),
      manual: [],
    };
    for (const playbook of playbooks)
      await this.starter.onFindings(playbook, incident, findings[playbook.definition.trigger]);
  }
}
