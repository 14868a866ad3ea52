import {
  cloudFindingSchema,
  pageOf,
  severities,
  type Query,
  type Reply,
  type routes,
  type Severity,
} from '@guardianx/contracts';
import { containing, pageWindow } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { Db, type Filter } from 'mongodb';
import { findingsOf, type FindingRecord } from './finding-record';

type Listing = typeof routes.listCloudFindings;
type Summary = typeof routes.summariseCloudFindings;
type Counts = Record<Severity, number>;

const mostResources = 10;

function filterOf(query: Partial<Query<Listing>>): Filter<FindingRecord> {
  const { kind, integrationId, status, severity, resource, q } = query;
  return {
    ...{ kind, integrationId, severity, resource },
    open: status === 'all' ? undefined : status === 'open',
    $or: q ? ['title', 'resource', 'id'].map((field) => ({ [field]: containing(q) })) : undefined,
  };
}

const counters = Object.fromEntries(
  severities.map((it) => [it, { $sum: { $cond: [{ $eq: ['$severity', it] }, 1, 0] } }]),
);
const worstFirst = Object.fromEntries(severities.map((it) => [it, -1]));
const noCounts = Object.fromEntries(severities.map((it) => [it, 0])) as Counts;

@Injectable()
export class FindingsService {
  constructor(private readonly db: Db) {}

  async list(query: Query<Listing>): Promise<Reply<Listing>> {
    const [findings, filter] = [findingsOf(this.db), filterOf(query)];
    const [page, total] = await Promise.all([
      findings
        .find(filter, { sort: { rank: 1, updatedAt: -1, _id: 1 }, ...pageWindow(query) })
        .toArray(),
      findings.countDocuments(filter),
    ]);
    return { findings: page.map((it) => cloudFindingSchema.parse(it)), ...pageOf(query, total) };
  }

  async summarise(query: Query<Summary>): Promise<Reply<Summary>> {
    const group = (_id: string | null) =>
      findingsOf(this.db)
        .aggregate<Counts & { _id: string }>([
          { $match: filterOf(query) },
          { $group: { _id, ...counters } },
          { $sort: { ...worstFirst, _id: 1 } },
          { $limit: mostResources },
        ])
        .toArray();
    const [[all], byResource] = await Promise.all([group(null), group('$resource')]);
    const split = ({ _id, ...counts }: Counts & { _id: string }) => ({
      resource: _id,
      severities: counts,
    });
    return { severities: all ? split(all).severities : noCounts, resources: byResource.map(split) };
  }
}
