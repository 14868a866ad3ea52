import {
  alertStatuses,
  pageOf,
  type IncidentFinding,
  type IncidentSummary,
  type InvolvedEntity,
  type Paging,
  type Query,
  type Reply,
  type Risk,
  type routes,
} from '@guardianx/contracts';
import { containing, pageWindow } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import type { Filter } from 'mongodb';
import { Risks } from '../risk/risks';
import { IncidentStore } from './incident-store';
import { toFinding, toSummary, type IncidentRecord } from './records';

type ListQuery = Query<typeof routes.listIncidents>;

const worstFirst = { rank: 1, firstEventAt: 1, _id: 1 } as const;

const orders = {
  newest: { number: -1 },
  severity: { rank: 1, number: -1 },
  activity: { lastEventAt: -1, number: -1 },
} as const;

/** An entity's incidents are those of its latest findings. */
const findingsPerEntity = 50_000;

function byStatus(status: ListQuery['status']): Filter<IncidentRecord> {
  // Naming every status lets the indexes give any order.
  if (!status) return { status: { $in: alertStatuses } };
  if (status === 'open') return { status: { $in: ['new', 'investigating'] } };
  return { status: status === 'closed' ? { $in: ['resolved', 'dismissed'] } : status };
}

function byText(search: string): Filter<IncidentRecord> {
  const [, number] = /^\s*inc-?(\d{1,15})\s*$/i.exec(search) ?? [];
  if (number) return { number: Number(number) };
  const fields = ['title', 'rules.name', 'entities.value', 'entities.label'];
  return { $or: fields.map((field) => ({ [field]: containing(search) })) };
}

@Injectable()
export class IncidentReader {
  constructor(
    private readonly store: IncidentStore,
    private readonly risks: Risks,
  ) {}

  async find(_id: string): Promise<IncidentSummary | undefined> {
    const record = await this.store.incidents.findOne({ _id });
    return record ? toSummary(record) : undefined;
  }

  async findAll(ids: string[]): Promise<Map<string, IncidentSummary>> {
    const records = await this.store.incidents.find({ _id: { $in: ids } }).toArray();
    return new Map(records.map((record) => [record._id, toSummary(record)]));
  }

  /** The most severe first, and one of each rule before a second of any. */
  async findings(incidentId: string, limit: number): Promise<IncidentFinding[]> {
    const { findings } = this.store;
    const chosen = await findings
      .aggregate<{ id: string }>([
        { $match: { incidentId } },
        {
          $group: {
            _id: '$cause',
            best: {
              $topN: {
                n: limit,
                sortBy: worstFirst,
                output: { id: '$_id', rank: '$rank', at: '$firstEventAt' },
              },
            },
          },
        },
        { $unwind: { path: '$best', includeArrayIndex: 'turn' } },
        { $sort: { turn: 1, 'best.rank': 1, 'best.at': 1, 'best.id': 1 } },
        { $limit: limit },
        { $project: { id: '$best.id' } },
      ])
      .toArray();
    const ids = chosen.map(({ id }) => id);
    const records = await findings.find({ _id: { $in: ids } }).toArray();
    return records.sort((a, b) => ids.indexOf(a._id) - ids.indexOf(b._id)).map(toFinding);
  }

  riskOf(entity: Pick<InvolvedEntity, 'kind' | 'value'>, demo?: boolean): Promise<Risk> {
    return this.risks.of(entity, demo);
  }

  async list(query: ListQuery): Promise<Reply<typeof routes.listIncidents>> {
    const { status, severity, owner, entity, finding, search, sort = 'newest' } = query;
    const filter: Filter<IncidentRecord> = {
      mergedInto: null,
      ...byStatus(status),
      ...(severity && { severity }),
      ...(owner && { owner: owner === 'none' ? null : owner }),
      ...(search && byText(search)),
      ...((entity ?? finding) && { _id: { $in: await this.holding(query) } }),
    };
    const { incidents } = this.store;
    const [found, total] = await Promise.all([
      incidents.find(filter, { sort: orders[sort], ...pageWindow(query) }).toArray(),
      incidents.countDocuments(filter),
    ]);
    return { incidents: found.map(toSummary), ...pageOf(query, total) };
  }

  async listFindings(
    incidentId: string,
    paging: Paging,
  ): Promise<Reply<typeof routes.listIncidentFindings>> {
    const { findingCount } = await this.store.get(incidentId);
    const found = await this.store.findings
      .find({ incidentId }, { sort: worstFirst, ...pageWindow(paging) })
      .toArray();
    return { findings: found.map(toFinding), ...pageOf(paging, findingCount) };
  }

  private async holding({ entity, finding }: ListQuery): Promise<string[]> {
    const found = await this.store.findings
      .aggregate<{ _id: string }>([
        {
          $match: {
            ...(entity && { keys: entity.toLowerCase() }),
            ...(finding && { _id: finding }),
          },
        },
        { $sort: { lastEventAt: -1 } },
        { $limit: findingsPerEntity },
        { $group: { _id: '$incidentId' } },
      ])
      .toArray();
    return found.map(({ _id }) => _id);
  }
}
