import {
  pageOf,
  type Investigation,
  type Query,
  type Reply,
  type routes,
} from '@guardianx/contracts';
import { pageWindow, type Caller } from '@guardianx/platform';
import { ConflictException, Injectable, NotFoundException } from '@nestjs/common';
import { Db, type Filter, type Sort } from 'mongodb';
import { IncidentReader } from '../incidents/incident-reader';
import { describeReport, describeSummary, visibleTo } from './describe-investigation';
import {
  InvestigationQueue,
  investigationsOf,
  type InvestigationRecord,
} from './investigation-queue';
import { restsOnPresence } from './reasoning/advice';

const lists: Record<'queue' | 'finished', { filter: Filter<InvestigationRecord>; sort: Sort }> = {
  queue: {
    filter: {
      dueAt: { $exists: true },
      $or: [{ wantedAt: { $exists: true } }, { lease: { $exists: true } }],
    },
    sort: { rank: 1, dueAt: 1 },
  },
  finished: { filter: { finishedAt: { $gt: new Date(0) } }, sort: { finishedAt: -1 } },
};

/** All that a verdict does not need. */
const bulk = [
  'outline',
  'report.actions',
  'report.results.lookups',
  'report.results.observations.text',
  'report.results.observations.links',
];

@Injectable()
export class InvestigationsService {
  constructor(
    private readonly db: Db,
    private readonly incidents: IncidentReader,
    private readonly queue: InvestigationQueue,
  ) {}

  async list(
    { permissions }: Caller,
    { show, ...paging }: Query<typeof routes.listInvestigations>,
  ): Promise<Reply<typeof routes.listInvestigations>> {
    const { filter, sort } = lists[show];
    const projection = Object.fromEntries(bulk.map((path) => [path, 0]));
    const [records, total] = await Promise.all([
      investigationsOf(this.db)
        .find(filter, { sort, projection, ...pageWindow(paging) })
        .toArray(),
      investigationsOf(this.db).countDocuments(filter),
    ]);
    const investigations = records.map((record) => describeSummary(record, permissions));
    return { investigations, ...pageOf(paging, total) };
  }

  async get(
    { permissions }: Caller,
    incidentId: string,
  ): Promise<{ investigation: Investigation | null; showsPresence: boolean }> {
    await this.existing(incidentId);
    const record = await investigationsOf(this.db).findOne({ _id: incidentId });
    if (!record) return { investigation: null, showsPresence: false };
    const report = record.report ? describeReport(record.report, permissions) : null;
    const showsPresence = visibleTo(permissions, record.report?.results ?? []).some(
      (result) => restsOnPresence(result) && result.observations.length > 0,
    );
    return { investigation: { ...describeSummary(record, permissions), report }, showsPresence };
  }

  async request(incidentId: string): Promise<void> {
    const incident = await this.existing(incidentId);
    if (incident.mergedInto)
      throw new ConflictException(
        'This incident has been merged. Investigate the one that holds it',
      );
    await this.queue.add([{ incident, at: new Date(), cause: 'requested' }]);
  }

  private async existing(id: string) {
    const incident = await this.incidents.find(id);
    if (!incident) throw new NotFoundException('Incident not found');
    return incident;
  }
}
