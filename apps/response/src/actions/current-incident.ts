import type { IncidentSummary } from '@guardianx/contracts';
import { Injectable, NotFoundException } from '@nestjs/common';
import { IncidentReader } from '../incidents/incident-reader';

const mostMerges = 100;

/** Follows merges, to the incident that now holds another's findings. */
@Injectable()
export class CurrentIncident {
  constructor(private readonly incidents: IncidentReader) {}

  async find(id: string): Promise<IncidentSummary | undefined> {
    let incident = await this.incidents.find(id);
    for (let merges = 0; incident?.mergedInto && merges < mostMerges; merges++)
      incident = await this.incidents.find(incident.mergedInto);
    return incident;
  }

  /** By the ids that were asked for. */
  async findAll(ids: string[]): Promise<Map<string, IncidentSummary | undefined>> {
    const found = new Map<string, IncidentSummary | undefined>(await this.incidents.findAll(ids));
    for (const [id, incident] of found)
      if (incident?.mergedInto) found.set(id, await this.find(incident.mergedInto));
    return found;
  }

  async get(id: string): Promise<IncidentSummary> {
    const incident = await this.find(id);
    if (!incident) throw new NotFoundException('Incident not found');
    return incident;
  }
}
